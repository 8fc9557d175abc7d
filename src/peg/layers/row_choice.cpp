#include "peg/layers/row_choice.hpp"

#include <bit>

namespace pegstar::peg::rows {
namespace {

/// Images included.
std::size_t positions_per_row(const Rim& rim) { return rim.group.size() << rim.free.size(); }

std::optional<Rim> rim_with(std::size_t least_positions_per_row, const Geometry& geometry,
                            const std::vector<Permutation>& group) {
  const std::optional<Rim> rim = Rim::widest(geometry, group);
  return rim && positions_per_row(*rim) >= least_positions_per_row ? rim : std::nullopt;
}

/// How a kind of search weighs rows against layers.
struct Balance {
  /// Layers may visit one position for every so many rows that there might be.
  std::size_t rows_per_position;
  /// They need about so many of the largest bitmaps at once.
  double bitmaps;
  /// Where those do not fit, rows may be so many times narrower.
  std::size_t narrowing = 4;
};

std::optional<Rim> suitable_rim(const Sweeper<1>& sweeper, Need need, Balance balance) {
  const Geometry& geometry = sweeper.generator().geometry();
  // Narrower rows leave lanes unused, which only symmetry makes up for. But layers slow down
  // sharply where their bitmaps do not fit, and packed rows take less memory.
  const bool is_short =
      static_cast<double>(sweeper.control().memory()->spare()) <
      balance.bitmaps * static_cast<double>(sweeper.bitmap_bytes(geometry.size() / 2)) +
          static_cast<double>(dense_table_bytes);
  return rim_with(lane_count / (need == Need::sums ? 8 : 1) / (is_short ? balance.narrowing : 1),
                  geometry, sweeper.generator().group());
}

/// Fewer positions than this take layers less time than rows need for their tables.
constexpr std::uint64_t least_effort = 500;

/// `outlasts(effort)` says whether layers need to visit more than so many positions.
template <class Outlasts>
std::optional<Rim> rim_if(const Sweeper<1>& sweeper, Need need, Balance balance,
                          Outlasts outlasts) {
  if (!outlasts(least_effort)) return std::nullopt;
  std::optional<Rim> rim = suitable_rim(sweeper, need, balance);
  if (!rim) return std::nullopt;
  const std::size_t rows = Cores::estimate_count(*rim) / rim->group.size();
  const std::uint64_t effort =
      std::max<std::uint64_t>(least_effort, rows / balance.rows_per_position);
  return budget::if_it_fits([&] { return outlasts(effort); }).value_or(true) ? rim : std::nullopt;
}

}  // namespace

std::optional<Rim> rim_as_last_resort(const Geometry& geometry,
                                      const std::vector<Permutation>& group) {
  constexpr std::size_t least_positions_per_row = 32;
  return rim_with(least_positions_per_row, geometry, group);
}

Rim widened(Rim rim, const Puzzle<1>& puzzle) {
  const Geometry& geometry = *puzzle.geometry;
  std::vector<Permutation> group = puzzle.keeping_goals(geometry.symmetries());
  std::erase_if(group, [&](const Permutation& it) {
    return geometry.class_of(pegs_of(permuted(puzzle.start, it))) !=
           geometry.class_of(pegs_of(puzzle.start));
  });
  const std::optional<Rim> other = Rim::widest(geometry, group);
  if (other && positions_per_row(*other) > positions_per_row(rim)) rim = *other;
  return rim;
}

// Whole rows are safe if all that there might be leave half of the memory. Otherwise a few are kept
// whole if memory is ample, since they may be all. Ranked places take 0.6 bytes each, and where
// that is much of the memory, only a sparse set can fit.
Keeping keeping_for(const Rim& rim, bool is_passing, budget::Control& control) {
  constexpr std::uint64_t ample = 16 << 20;
  const std::uint64_t spare = control.memory()->spare();
  const std::uint64_t row_bytes = ((std::size_t{1} << rim.free.size()) + 63) / 64 * 8 + 4;
  const std::uint64_t most = Cores::estimate_count(rim) / rim.group.size() * row_bytes;
  if (most * (is_passing ? 1 : 2) + Cores::estimate_count(rim) + (1 << 20) <= spare)
    return {is_passing};
  return {is_passing, (spare - std::min(spare, ample)) / 16,
          Cores::estimate_count(rim) > spare / 4 * 3, spare / 16};
}

std::optional<Rim> rim_for_reachable(Sweeper<1>& sweeper, Bits<1> start, Need need) {
  Sweeper<1>::LayerPtr layer = sweeper.layer_of(std::array{start});
  // Rows make only what layers would, so little need be tried.
  Balance balance{.rows_per_position = 256, .bitmaps = 2.4};
  // A game under way leaves bitmaps mostly empty, and so needs few rows.
  constexpr int least_vacancies = 6;
  if (need == Need::sets &&
      start.count() + least_vacancies <= sweeper.generator().geometry().size())
    balance.narrowing *= 2;
  return rim_if(sweeper, need, balance, [&](std::uint64_t effort) {
    while (layer->size() > 0 && sweeper.visited() + layer->size() <= effort)
      layer = sweeper.step(*layer, Direction::forward);
    return layer->size() > 0;
  });
}

std::optional<Rim> rim_for_winning(LayeredSearch<1>& layered, Need need) {
  // Layers may meet or die out before rows have paid for their tables.
  constexpr Balance balance{.rows_per_position = 32, .bitmaps = 4};
  constexpr int least_jumps_apart = 6;
  return rim_if(layered.sweeper, need, balance, [&](std::uint64_t effort) {
    // Twice the effort adds about a layer at each end, so a longer trial may be hopeless.
    const int jumps_to_gain = 2 * static_cast<int>(std::bit_width(effort / least_effort));
    if (effort > least_effort && layered.search.jumps_apart() - jumps_to_gain >= least_jumps_apart)
      return true;
    return !layered.search.meet(effort) && layered.search.jumps_apart() >= least_jumps_apart;
  });
}

std::unique_ptr<RowSet> winning_rows(const Puzzle<1>& puzzle, LayeredSearch<1>& layered,
                                     Need need) {
  std::optional<Rim> rim = rim_for_winning(layered, need);
  if (!rim) return nullptr;
  const Rim wide = widened(std::move(*rim), puzzle);
  Keeping keeping = keeping_for(wide, false, layered.sweeper.control());
  if (need == Need::sums) keeping.whole_bytes = Keeping::unlimited;  // For the prospects.
  auto set = std::make_unique<RowSet>(wide, puzzle.start, keeping, layered.sweeper.control());
  set->find_winning(puzzle.goals);
  return set;
}

}  // namespace pegstar::peg::rows
