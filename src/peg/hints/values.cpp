#include "peg/hints/values.hpp"

#include <algorithm>

#include "numeric/big_integer.hpp"
#include "peg/layers/path_counts.hpp"
#include "peg/layers/row_choice.hpp"
#include "peg/layers/row_sums/prospects.hpp"

namespace pegstar::peg {
namespace {

using budget::Buffer;

/// The values of a LayerFold back from the goals, with zeros at the index of an absent position.
template <int W>
class LayerValues {
 public:
  LayerValues(Sweeper<W>& sweeper, std::size_t size, bool wants_finishes)
      : LayerValues(sweeper, size, wants_finishes, {sweeper, size}) {}

  void set_first(const Bits<W>& goal, std::size_t index) {
    ways_.set_first(goal, index);
    chances_[index] = 1;
    if (wants_finishes()) finishes_[index] = goal;
  }
  [[nodiscard]] LayerValues for_next_layer(std::size_t size) const {
    return {*sweeper_, size, wants_finishes(), ways_.for_next_layer(size)};
  }
  void prefetch(std::span<const std::size_t> indices) const { ways_.prefetch(indices); }
  void set(const Bits<W>& parent, std::size_t index, std::span<const std::size_t> children,
           const LayerValues& known) {
    ways_.set(parent, index, children, known.ways_);
    double sum = 0;
    for (const std::size_t child : children) sum += known.chances_[child];
    chances_[index] = sum / static_cast<double>(children.size());
    if (wants_finishes()) finishes_[index] = known.finishes_after(parent, children);
  }

  [[nodiscard]] bool holds(std::size_t index) const { return index + 1 < chances_.size(); }
  [[nodiscard]] std::span<const std::uint8_t> ways(std::size_t index) const {
    return ways_.at(index);
  }
  [[nodiscard]] double chance(std::size_t index) const { return chances_[index]; }

  /// Finishes are stored for the canonical image, so they must be turned back.
  [[nodiscard]] Bits<W> finishes(const Bits<W>& position, std::size_t index) const {
    const MoveGenerator<W>& generator = sweeper_->generator();
    if (!wants_finishes() || !holds(index)) return {};
    const Permutation& symmetry = generator.symmetry_to_canonical(position);
    Bits<W> turned;
    finishes_[index].for_each([&](int hole) {
      turned.flip(static_cast<int>(std::ranges::find(symmetry, hole) - symmetry.begin()));
    });
    return turned;
  }

 private:
  LayerValues(Sweeper<W>& sweeper, std::size_t size, bool wants_finishes, PathCounts<W> ways)
      : sweeper_(&sweeper), ways_(std::move(ways)), chances_(size + 1, sweeper.control().memory()) {
    if (wants_finishes) finishes_ = Buffer<Bits<W>>(size + 1, sweeper.control().memory());
  }

  [[nodiscard]] bool wants_finishes() const { return finishes_.size() > 0; }

  [[nodiscard]] Bits<W> finishes_after(const Bits<W>& parent,
                                       std::span<const std::size_t> children) const {
    const MoveGenerator<W>& generator = sweeper_->generator();
    Bits<W> all;
    std::size_t i = 0;
    generator.for_each_line(parent, Direction::forward, [&](int line) {
      all |= finishes(parent ^ generator.line(line), children[i++]);
    });
    return all;
  }

  Sweeper<W>* sweeper_;
  PathCounts<W> ways_;
  Buffer<double> chances_;
  Buffer<Bits<W>> finishes_;
};

/// Every legal jump, as if it lost.
template <int W>
Values<W> lost_values(const Puzzle<W>& puzzle) {
  Values<W> values;
  for (const Jump jump : legal_jumps(*puzzle.geometry, puzzle.start))
    values.jumps.push_back({jump});
  return values;
}

/// Gives the start its values, from those of its jumps.
template <int W>
Values<W> added_up(Values<W> values) {
  numeric::BigInteger total;
  for (const Value<W>& value : values.jumps) {
    total += numeric::BigInteger(value.solutions);
    values.chance += value.chance / static_cast<double>(values.jumps.size());
  }
  values.solutions = total.str();
  return values;
}

template <int W>
Values<W> values_by_layers(const Puzzle<W>& puzzle, LayeredSearch<W>& layered) {
  const auto layers = layered.search.finish();
  Values<W> values = lost_values(puzzle);
  if (layers.size() == 1) return Values<W>{values.jumps, "1", 1};
  if (layers.empty()) return values;
  layered.sweeper.control().report("valuing the winning positions");
  LayerFold<W, LayerValues<W>> fold(layered.sweeper, *layers.back(), Direction::forward,
                                    puzzle.goals.size() > 1);
  for (std::size_t level = layers.size() - 2; level > 0; --level) fold.step_to(*layers[level]);
  const LayerValues<W>& next = fold.values();
  for (Value<W>& value : values.jumps) {
    const Bits<W> child = toggled(puzzle.start, value.jump);
    const std::size_t index = fold.index_of(child);
    if (!next.holds(index)) continue;
    value.solutions = numeric::from_limbs(next.ways(index)).str();
    value.chance = next.chance(index);
    value.finishes = puzzle.goals.size() > 1 ? next.finishes(child, index) : puzzle.goals[0];
    value.line = walk(layered.generator, layers, child, 1);
    value.line.insert(value.line.begin(), value.jump);
  }
  return added_up(std::move(values));
}

/// Nothing if rows do not suit the puzzle.
std::optional<Values<1>> values_by_rows(const Puzzle<1>& puzzle, LayeredSearch<1>& layered) {
  if (!rows::can_find_prospects(puzzle)) return std::nullopt;
  const std::unique_ptr<rows::RowSet> set = rows::winning_rows(puzzle, layered, rows::Need::sums);
  const auto prospects = set ? rows::prospects_of_jumps(*set, puzzle) : std::nullopt;
  if (!prospects) return std::nullopt;
  Values<1> values = lost_values(puzzle);
  for (auto prospect = prospects->begin(); Value<1> & value : values.jumps) {
    const auto [solutions, chance, finishes] = *prospect++;
    if (solutions == 0) continue;
    value = {value.jump, numeric::BigInteger(solutions).str(), chance, finishes,
             set->walk(toggled(puzzle.start, value.jump))};
    value.line.insert(value.line.begin(), value.jump);
  }
  return added_up(std::move(values));
}

}  // namespace

template <int W>
std::optional<Values<W>> exact_values(const Puzzle<W>& puzzle, budget::Control& control,
                                      std::uint64_t effort) {
  const Puzzle<W> narrowed = puzzle.within_class();
  LayeredSearch<W> layered(narrowed, control);
  if constexpr (W == 1) {
    const auto by_rows = [&] { return values_by_rows(narrowed, layered); };
    if (effort == any_effort) {
      if (auto values = budget::if_it_fits(by_rows).value_or(std::nullopt)) return values;
    }
  }
  if (!layered.search.meet(effort)) return std::nullopt;
  return values_by_layers(narrowed, layered);
}

template std::optional<Values<1>> exact_values(const Puzzle<1>&, budget::Control&, std::uint64_t);
template std::optional<Values<2>> exact_values(const Puzzle<2>&, budget::Control&, std::uint64_t);
template std::optional<Values<8>> exact_values(const Puzzle<8>&, budget::Control&, std::uint64_t);

}  // namespace pegstar::peg
