#include "peg/layers/rim/cores.hpp"

#include <bit>
#include <numeric>

namespace pegstar::peg::rows {
namespace {

/// Of the coordinates that the rim cannot make up, this many are used to leave out cores.
constexpr int residue_bits = 4;

struct Half {
  int weight = 0;
  unsigned phase = 0;
  unsigned residue = 0;
};

/// Every pattern of some of the core's bits, each added to `coordinates`.
std::vector<Half> halves_of(const Rim& rim, std::size_t first, std::size_t last,
                            std::uint64_t coordinates) {
  const auto half_of = [&](int weight, std::uint64_t sum) {
    return Half{weight, static_cast<unsigned>(sum % (1U << rim.bound.size())),
                static_cast<unsigned>((sum >> rim.bound.size()) % (1U << residue_bits))};
  };
  std::vector<Half> halves{half_of(0, coordinates)};
  for (std::size_t bit = first; bit < std::min(last, rim.core.size()); ++bit) {
    const Half hole = half_of(rim.weights[bit], rim.coordinates[rim.core[bit]]);
    const std::size_t size = halves.size();
    halves.resize(2 * size);
    for (std::size_t rest = 0; rest < size; ++rest) {
      const Half it = halves[rest];
      halves[size + rest] = {it.weight + hole.weight, it.phase ^ hole.phase,
                             it.residue ^ hole.residue};
    }
  }
  return halves;
}

}  // namespace

std::size_t Cores::estimate_places(const Rim& rim) {
  const int residues = std::bit_width(std::ranges::max(rim.coordinates) >> rim.bound.size());
  return std::size_t{1} << (rim.core.size() - std::min(residues, residue_bits));
}

Cores::Cores(const Rim& rim, std::uint64_t example, budget::MemoryMeter* meter)
    : weights_(rim.weights) {
  std::ranges::sort(weights_);
  const std::vector<Half> lows = halves_of(rim, 0, low_bits, 0);
  const std::vector<Half> highs =
      halves_of(rim, low_bits, most_core_holes, rim.coordinates_of(example));
  low_weights_ = lows.back().weight + 1;
  lows_ = budget::Buffer<Low>(lows.size(), meter);
  high_phases_ = budget::Buffer<std::uint8_t>(highs.size(), meter);
  starts_ = budget::Buffer<std::uint32_t>(highs.size() * low_weights_, meter);

  std::vector<std::uint16_t> sizes(low_weights_ << residue_bits);
  for (std::size_t low = 0; const auto [weight, phase, residue] : lows) {
    lows_[low++] = {sizes[residue * low_weights_ + weight]++, static_cast<std::uint8_t>(weight),
                    static_cast<std::uint8_t>(phase)};
  }
  low_starts_.resize(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), low_starts_.begin() + 1);
  sorted_lows_ = {lows.size(), meter};
  for (std::size_t low = 0; low < lows.size(); ++low)
    sorted_lows_[low_starts_[lows[low].residue * low_weights_ + lows[low].weight] +
                 lows_[low].rank] = low;
  // By weight: first the size of each wave, and then its next free place.
  std::vector<std::uint32_t> next(highs.back().weight + low_weights_);
  for (const Half high : highs) {
    for (std::uint32_t low = 0; low < low_weights_; ++low)
      next[high.weight + low] += sizes[high.residue * low_weights_ + low];
  }
  for (auto wave = next.rbegin(); wave != next.rend(); ++wave) {
    const std::uint32_t size = std::exchange(*wave, wave_starts_.back() * chunk_places);
    wave_starts_.push_back(wave_starts_.back() + (size + chunk_places - 1) / chunk_places);
  }
  highs_ = {highs.size(), meter};
  first_highs_ = {chunk_count(), meter};
  for (std::size_t high = 0; const auto [weight, phase, residue] : highs) {
    for (std::uint32_t low = 0; low < low_weights_; ++low) {
      const std::uint32_t start = starts_[high * low_weights_ + low] = next[weight + low];
      const std::uint32_t end = next[weight + low] += sizes[residue * low_weights_ + low];
      for (std::uint32_t place = start + -start % chunk_places; place < end; place += chunk_places)
        first_highs_[place / chunk_places] = high;
    }
    highs_[high] = {static_cast<std::uint8_t>(weight), static_cast<std::uint8_t>(residue)};
    high_phases_[high++] = phase;
  }
}

// Within a wave each high pattern has a run of places, for the low ones that make up the weight.
std::size_t Cores::list(std::size_t chunk, const Places& places, std::uint32_t* cores) const {
  if (places == Places{}) return 0;
  const std::size_t weight = wave_starts_.end() - std::ranges::upper_bound(wave_starts_, chunk) - 1;
  std::uint32_t next_high = first_highs_[chunk];
  std::uint32_t end = 0;      // Of the run,
  std::uint32_t low_end = 0;  // and of its low patterns.
  std::size_t count = 0;
  for (int word = 0; word < std::ssize(places); ++word) {
    numeric::for_each_bit(places[word], word * 64, [&](int bit) {
      const std::uint32_t place = chunk * chunk_places + bit;
      for (; place >= end; ++next_high) {
        const High high = highs_[next_high];
        const std::size_t low = weight - high.weight;
        if (low >= low_weights_) continue;
        const std::uint16_t* const run = &low_starts_[high.residue * low_weights_ + low];
        low_end = run[1];
        end = starts_[next_high * low_weights_ + low] + run[1] - run[0];
      }
      cores[count++] = (next_high - 1) << low_bits | sorted_lows_[low_end - (end - place)];
    });
  }
  return count;
}

int Cores::most_pegs_from(int wave) const {
  int left = std::reduce(weights_.begin(), weights_.end()) - wave;
  return static_cast<int>(
      std::ranges::count_if(weights_, [&](int weight) { return (left -= weight) >= 0; }));
}

}  // namespace pegstar::peg::rows
