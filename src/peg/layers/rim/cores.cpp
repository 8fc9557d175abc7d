#include "peg/layers/rim/cores.hpp"

#include <bit>
#include <numeric>

namespace pegstar::peg::rows {
namespace {

/// Of the coordinates that the rim cannot make up, this many are used to leave out cores.
constexpr int residue_bits = 4;
static_assert(phase_bits <= 4 && residue_bits <= 4, "both must fit a High");

/// Every pattern of some of the core's bits, each added to `coordinates`.
budget::Buffer<Cores::High> halves_of(const Rim& rim, std::size_t first, std::size_t last,
                                      std::uint64_t coordinates, budget::MemoryMeter* meter) {
  const auto plus = [&](Cores::High half, int weight, std::uint64_t sum) {
    half.weight += weight;
    half.phase ^= sum % (1U << rim.bound.size());
    half.residue ^= (sum >> rim.bound.size()) % (1U << residue_bits);
    return half;
  };
  const std::size_t bits = std::clamp(rim.core.size(), first, last) - first;
  budget::Buffer<Cores::High> halves(std::size_t{1} << bits, meter);
  halves[0] = plus({}, 0, coordinates);
  for (std::size_t bit = first, size = 1; size < halves.size(); ++bit, size *= 2) {
    for (std::size_t rest = 0; rest < size; ++rest)
      halves[size + rest] = plus(halves[rest], rim.weights[bit], rim.coordinates[rim.core[bit]]);
  }
  return halves;
}

}  // namespace

std::size_t Cores::estimate_count(const Rim& rim) {
  const int residues = std::bit_width(std::ranges::max(rim.coordinates) >> rim.bound.size());
  return std::size_t{1} << (rim.core.size() - std::min(residues, residue_bits));
}

Cores::Cores(const Rim& rim, std::uint64_t example, budget::MemoryMeter* meter)
    : weights_(rim.weights),
      heaviest_(std::reduce(weights_.begin(), weights_.end())),
      highs_(halves_of(rim, low_bits, most_core_holes, rim.coordinates_of(example), meter)) {
  std::ranges::sort(weights_);
  const budget::Buffer<High> halves = halves_of(rim, 0, low_bits, 0, meter);
  low_weights_ = halves[halves.size() - 1].weight + 1;
  lows_ = {halves.size(), meter};
  sorted_lows_ = {halves.size(), meter};
  low_starts_.resize((low_weights_ << residue_bits) + 1);
  const auto list_of = [&](std::size_t low) {
    return halves[low].residue * low_weights_ + halves[low].weight;
  };
  for (std::size_t low = 0; low < halves.size(); ++low)
    lows_[low] = {low_starts_[list_of(low) + 1]++, halves[low].weight, halves[low].phase};
  std::partial_sum(low_starts_.begin(), low_starts_.end(), low_starts_.begin());
  for (std::size_t low = 0; low < halves.size(); ++low)
    sorted_lows_[low_starts_[list_of(low)] + lows_[low].rank] = low;
}

int Cores::most_pegs_from(int wave) const {
  int left = heaviest_ - wave;
  return static_cast<int>(
      std::ranges::count_if(weights_, [&](int weight) { return (left -= weight) >= 0; }));
}

}  // namespace pegstar::peg::rows
