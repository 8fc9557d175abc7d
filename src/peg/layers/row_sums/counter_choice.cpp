#include "peg/layers/row_sums/counter_choice.hpp"

#include "peg/layers/row_sums/layer_counter.hpp"

namespace pegstar::peg::rows {
namespace {

/// What a row takes besides its counts.
constexpr double bytes_a_row = 24;

/// Where the positions are most, a count has about a bit for each jump of the whole game. The rest
/// is for the larger counts in its row, and for blocks that are partly used.
double cut_bytes_a_position(const RowSet& set, int last_pegs) {
  constexpr double bits_a_jump = 1.15;
  return 1.5 + (lane_bits + bits_a_jump * (set.starts()[0].count() - last_pegs)) / 8;
}

/// About the most that the waves which are kept at once take, if each position takes so much.
double window_bytes(const RowSet& set, double bytes_a_position) {
  const Places& places = set.places();
  ChunkRoom room;
  std::vector<double> bytes_before(set.atlas().passages.longest_step() + 1);
  double most = 0;
  for (int wave = 0; wave < places.wave_count(); ++wave) {
    const auto [first, end] = places.chunks_of(wave);
    double bytes = bytes_before.back();
    for (std::size_t index = first; index < end; ++index) {
      const Chunk chunk = set.store().open(index, room);
      const std::span words(chunk.words, std::size_t{chunk.size} * chunk.words_a_row);
      bytes += chunk.size * bytes_a_row +
               static_cast<double>(kernels::count_bits(words, nullptr)) * bytes_a_position;
    }
    most = std::max(most, bytes - bytes_before[wave]);
    bytes_before.push_back(bytes);
  }
  return most;
}

}  // namespace

// A counter that runs out of memory has wasted much of its time, and cut words cost little more. So
// whole ones are used only with much room to spare.
Paths count_paths_within_memory(const RowSet& set, int last_pegs) {
  const auto spare = static_cast<double>(set.control().memory()->spare());
  const double cut_bytes = cut_bytes_a_position(set, last_pegs);
  double rows = 0;
  for (const Chunk& chunk : std::span(set.store().chunks(), set.places().chunk_count()))
    rows += chunk.size;
  const bool is_ample = rows * set.atlas().lanes.count() * sizeof(std::uint64_t) < spare;
  const double window = is_ample ? 0 : window_bytes(set, cut_bytes);
  Paths paths{.limit = Limit::memory};
  if (2.75 * window <= spare) paths = count_paths(set, last_pegs);
  if (paths.limit == Limit::memory && window <= spare)
    paths = count_paths_in_cut_words(set, last_pegs);
  return paths.limit == Limit::memory ? count_paths_by_layers(set, last_pegs) : paths;
}

}  // namespace pegstar::peg::rows
