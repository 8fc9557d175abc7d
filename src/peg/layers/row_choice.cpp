#include "peg/layers/row_choice.hpp"

#include <bit>

namespace pegstar::peg::rows {
namespace {

/// Images included.
std::size_t positions_per_row(const Rim& rim) { return rim.group.size() << rim.free.size(); }

std::optional<Rim> suitable_rim(const Sweeper<1>& sweeper, Need need) {
  // Narrower rows leave lanes unused, which only symmetry makes up for.
  const std::size_t least_positions_per_row = need == Need::sets ? lane_count : lane_count / 8;
  std::optional<Rim> rim = Rim::widest(sweeper.generator().geometry(), sweeper.generator().group());
  if (!rim || positions_per_row(*rim) < least_positions_per_row) return std::nullopt;
  // The directory should leave half of the memory to the rows. If that is too little, the attempt
  // still costs only a fraction of the layers that follow.
  constexpr std::size_t least_bytes_per_place = 2 * sizeof(std::uint32_t);
  if (Cores::estimate_places(*rim) * least_bytes_per_place > sweeper.control().memory()->spare())
    return std::nullopt;
  return rim;
}

/// Fewer positions than this take layers less time than rows need for their tables.
constexpr std::uint64_t least_effort = 500;

/// Layers may visit one position for every `rows_per_position` rows that there might be.
/// `outlasts(effort)` says whether they need to visit more than so many positions.
template <class Outlasts>
std::optional<Rim> rim_if(const Sweeper<1>& sweeper, Need need, std::size_t rows_per_position,
                          Outlasts outlasts) {
  if (!outlasts(least_effort)) return std::nullopt;
  std::optional<Rim> rim = suitable_rim(sweeper, need);
  if (!rim) return std::nullopt;
  const std::size_t rows = Cores::estimate_places(*rim) / rim->group.size();
  const std::uint64_t effort = std::max<std::uint64_t>(least_effort, rows / rows_per_position);
  return outlasts(effort) ? rim : std::nullopt;
}

}  // namespace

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

std::optional<Rim> rim_for_reachable(Sweeper<1>& sweeper, Bits<1> start, Need need) {
  Sweeper<1>::LayerPtr layer = sweeper.layer_of(std::array{start});
  // Rows make only what layers would, so little need be tried.
  constexpr std::size_t rows_per_position = 256;
  return rim_if(sweeper, need, rows_per_position, [&](std::uint64_t effort) {
    while (layer->size() > 0 && sweeper.visited() + layer->size() <= effort)
      layer = sweeper.step(*layer, Direction::forward);
    return layer->size() > 0;
  });
}

std::optional<Rim> rim_for_winning(LayeredSearch<1>& layered, Need need) {
  // Rows make all that is reachable. Layers from both ends may meet or die out long before that.
  constexpr std::size_t rows_per_position = 32;
  constexpr int least_jumps_apart = 6;
  return rim_if(layered.sweeper, need, rows_per_position, [&](std::uint64_t effort) {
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
  auto set = std::make_unique<RowSet>(widened(std::move(*rim), puzzle), puzzle.start,
                                      RowSet::Keeping::all, layered.sweeper.control());
  set->grow(puzzle.goal_pegs);
  set->narrow(puzzle.goals);
  return set;
}

}  // namespace pegstar::peg::rows
