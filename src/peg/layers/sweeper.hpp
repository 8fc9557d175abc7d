// Breadth-first search by jumps, a layer at a time, on all cores. A layer holds canonical positions
// of one peg count and class.
#pragma once

#include <functional>

#include "budget/parallel.hpp"
#include "peg/layers/position_set.hpp"
#include "peg/rules/move_generator.hpp"

namespace pegstar::peg {

class Ranking;
namespace dense {
class Plan;
}

/// The memory that a dense step takes besides its bitmaps.
inline constexpr std::uint64_t dense_table_bytes = 1 << 20;

template <int W>
class Sweeper {
 public:
  using Position = Bits<W>;
  using Set = search::Set<Position>;
  using Layer = search::Layer<Position>;
  using LayerPtr = search::LayerPtr<Position>;
  /// Sees a batch of parents, and returns those that are worth expanding.
  using Filter = std::function<std::span<Position>(unsigned worker, std::span<Position>)>;

  /// A batch of positions, and for each its index and those of its children in the next layer.
  struct ExpandedBatch {
    std::span<const Position> parents;
    std::span<const std::size_t> indices;
    std::span<const std::size_t> child_indices;
    std::span<const std::uint32_t> ends;

    [[nodiscard]] std::span<const std::size_t> children_of(std::size_t i) const {
      const std::uint32_t begin = i == 0 ? 0 : ends[i - 1];
      return child_indices.subspan(begin, ends[i] - begin);
    }
  };

  /// The symmetries of `generator` must keep the class of the positions.
  Sweeper(const MoveGenerator<W>& generator, budget::Control& control);

  [[nodiscard]] const MoveGenerator<W>& generator() const { return *generator_; }
  [[nodiscard]] budget::Control& control() const { return *control_; }
  /// The number of positions expanded so far.
  [[nodiscard]] std::uint64_t visited() const { return visited_; }

  LayerPtr layer_of(std::span<const Position> positions);

  /// The children of `from`; if `within` is given, only those that it holds.
  LayerPtr step(const Set& from, Direction direction, const Set* within = nullptr,
                const Filter& filter = {});

  /// Whether `from` is so large that a dense bitmap would take it a step faster.
  [[nodiscard]] bool is_worth_bitmap(const PositionSet<W>& from);
  /// About the most memory that a dense bitmap takes for a layer of so many pegs.
  [[nodiscard]] std::uint64_t bitmap_bytes(int pegs) const;
  /// As `step`, but by a dense bitmap where that is faster. A bitmap ignores the filter.
  PositionSet<W> expand(const PositionSet<W>& from, Direction direction, PositionSet<W> within = {},
                        const Filter& filter = {});
  /// A step forward from a layer that is not needed afterwards, which may save memory.
  PositionSet<W> replace(PositionSet<W> from);
  /// The same positions, in the form that can be numbered.
  LayerPtr listed(PositionSet<W> set);

  /// The positions with pegs and holes swapped, in the same form.
  LayerPtr complement(const Layer& layer);
  PositionSet<W> complement(const PositionSet<W>& set);

  void for_each_batch(const Set& layer,
                      const std::function<void(unsigned worker, std::span<Position>)>& visit);

  /// Where any image of a position stands in a numbered layer; see search::Layer::locate.
  [[nodiscard]] std::size_t index_in(const Layer& layer, const Position& position) const {
    std::size_t index = 0;
    layer.locate(std::array{generator_->canonical(position)}, &index);
    return index;
  }

  /// Both layers must be numbered.
  void for_each_expanded(const Layer& layer, Direction direction, const Layer& next,
                         const std::function<void(unsigned worker, const ExpandedBatch&)>& visit);

  /// The number of positions that the layer stands for, symmetric ones counted apart.
  std::uint64_t count_all(const Layer& layer);
  std::uint64_t count_all(const PositionSet<W>& set);

 private:
  struct Workspace {
    Workspace(const MoveGenerator<W>& generator, budget::MemoryMeter* meter)
        : children(generator, meter) {}
    typename MoveGenerator<W>::ChildBatch children;
    std::vector<Position> chunk;
    std::vector<std::size_t> indices;
  };

  LayerPtr new_layer(const Position& example, std::size_t expected_size);
  std::unique_ptr<dense::Layer> as_bitmap(const Set& set)
    requires(W == 1);
  std::optional<Position> any_member(const Set& layer);

  const MoveGenerator<W>* generator_;
  budget::Control* control_;
  budget::PerWorker<Workspace> workspaces_;
  std::shared_ptr<const Ranking> ranking_;
  std::shared_ptr<dense::Plan> plan_;
  std::uint64_t visited_ = 0;
};

}  // namespace pegstar::peg
