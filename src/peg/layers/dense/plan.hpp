// What the dense layers of a search share, and the loop over a layer's blocks. Each block is pulled
// together from the layer before, so threads never write to the same memory.
#pragma once

#include <functional>

#include "peg/layers/blocks/block_builder.hpp"
#include "peg/layers/dense/fixed_points.hpp"

namespace pegstar::peg::dense {

/// The numbers that give a layer's size. They can be added up part by part.
struct Sums {
  std::uint64_t positions = 0;
  std::uint64_t fixed_points = 0;

  void add(const Sums& other) {
    positions += other.positions;
    fixed_points += other.fixed_points;
  }
};

/// The parts from `first` up to but not including `last`.
struct Tops {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  [[nodiscard]] bool holds(std::uint32_t top) const { return first <= top && top < last; }
};

class Plan {
 public:
  /// Changes a block, and returns the number of its bits.
  using Change = std::function<std::uint64_t(const Place&, BlockBuilder&, Block&)>;
  using Progress = std::function<void(int row_pegs)>;

  /// A task has one kind of row, so its parts share their tables and transposed blocks.
  static constexpr std::uint32_t parts_per_task = 32;

  Plan(const MoveGenerator<1>& symmetric_generator, const Arrangement& arrangement,
       budget::Control& budget);

  /// Made on first use.
  const Routes& routes(Direction direction);
  [[nodiscard]] Tops all_tops() const { return {0, layout.top.all() + 1}; }
  /// For the sums of a whole layer.
  [[nodiscard]] std::uint64_t up_to_symmetry(const Sums& sums) const {
    return (sums.positions + sums.fixed_points) / generator->group().size();
  }

  /// `parts` is a whole layer of this kind. Returns the sums of those that were changed. If
  /// there is a `progress`, blocks go by the pegs of their rows, and it hears each number when
  /// done.
  Sums change_blocks(Kind kind, std::span<Part> parts, Tops tops, const Change& change,
                     const Progress& progress = {}) const;
  /// The change that gives a block its children of `parents`.
  Change children_of(std::span<const Part> parents, Direction direction);

  const MoveGenerator<1>* generator;
  budget::Control* control;
  Layout layout;

 private:
  FixedPoints fixed_points_;
  std::array<std::optional<Routes>, 2> routes_;
};

/// No jump changes the class.
inline Kind after_jump(Kind kind, Direction direction) {
  return kind + Kind{direction == Direction::forward ? -1 : 1, 0};
}

}  // namespace pegstar::peg::dense
