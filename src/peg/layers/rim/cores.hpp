// What depends on a pattern of the core alone: its phase, its wave, and its rank.
//
// Cores of one weight form a *wave*, and waves are numbered from the heaviest. No jump leads from
// one core of a wave to another, so threads can share it.
#pragma once

#include "budget/buffer.hpp"
#include "peg/layers/rim/rim.hpp"

namespace pegstar::peg::rows {

/// A core is a pattern of its high bits and one of its low bits. If some pattern of the rim
/// completes it to the class, the two have the same *residue*.
class Cores {
 public:
  static constexpr int low_bits = 12;
  static constexpr std::uint32_t low_mask = (1U << low_bits) - 1;

  struct Low {
    std::uint16_t rank;  ///< Among the low patterns of its weight and residue.
    std::uint8_t weight;
    std::uint8_t phase;
  };
  struct High {
    std::uint8_t weight;
    std::uint8_t phase : 4;
    std::uint8_t residue : 4;
  };

  /// `example` is a position of the class.
  Cores(const Rim& rim, std::uint64_t example, budget::MemoryMeter* meter);

  /// About how many cores suit a class.
  static std::size_t estimate_count(const Rim& rim);

  /// The tables, in a form that an inner loop can keep in registers.
  struct Lookup {
    const Low* lows;
    const High* highs;

    [[nodiscard]] unsigned phase_of(std::uint32_t core) const {
      return lows[core & low_mask].phase ^ highs[core >> low_bits].phase;
    }
  };
  [[nodiscard]] Lookup lookup() const { return {lows_.data(), highs_.data()}; }
  [[nodiscard]] unsigned phase_of(std::uint32_t core) const { return lookup().phase_of(core); }

  [[nodiscard]] int wave_count() const { return heaviest_ + 1; }
  [[nodiscard]] int wave_of(std::uint32_t core) const {
    return heaviest_ - lows_[core & low_mask].weight - highs_[core >> low_bits].weight;
  }
  /// No core of this wave or a later one has more.
  [[nodiscard]] int most_pegs_from(int wave) const;

  [[nodiscard]] std::span<const High> highs() const { return {highs_.data(), highs_.size()}; }
  /// One more than the weight of all the low bits.
  [[nodiscard]] std::uint32_t low_weights() const { return low_weights_; }
  /// The low patterns of a weight that suit a high one, by their rank.
  [[nodiscard]] std::span<const std::uint16_t> lows_for(High high, std::uint32_t weight) const {
    const std::uint16_t* const starts = &low_starts_[high.residue * low_weights_ + weight];
    return {sorted_lows_.data() + starts[0], sorted_lows_.data() + starts[1]};
  }

 private:
  std::vector<int> weights_;  ///< In increasing order.
  int heaviest_;
  std::uint32_t low_weights_ = 0;
  budget::Buffer<Low> lows_;
  budget::Buffer<High> highs_;
  budget::Buffer<std::uint16_t> sorted_lows_;  ///< By residue, weight and rank.
  std::vector<std::uint16_t> low_starts_;      ///< Among those: [residue][weight]
};

}  // namespace pegstar::peg::rows
