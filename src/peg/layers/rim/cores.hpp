// Gives a place to each pattern of the core that some pattern of the rim completes to the class.
//
// Cores of one weight form a *wave*. No jump leads from one of them to another, so threads can
// share a wave. Places run through the waves from the heaviest, and each wave is whole *chunks* of
// them.
#pragma once

#include "budget/buffer.hpp"
#include "peg/layers/rim/rim.hpp"

namespace pegstar::peg::rows {

inline constexpr std::uint32_t chunk_places = 256;

class Cores {
 public:
  /// What the low bits of a core add to its place and phase.
  struct Low {
    std::uint16_t rank;  ///< Among the patterns of its weight that suit the same high patterns.
    std::uint8_t weight;
    std::uint8_t phase;
  };

  /// `example` is a position of the class.
  Cores(const Rim& rim, std::uint64_t example, budget::MemoryMeter* meter);

  /// About how many places there would be.
  static std::size_t estimate_places(const Rim& rim);

  /// The tables, in a form that an inner loop can keep in registers.
  struct Lookup {
    const Low* lows;
    const std::uint8_t* high_phases;
    const std::uint32_t* starts;
    std::uint32_t low_weights;

    [[nodiscard]] std::uint32_t place_of(std::uint32_t core) const {
      const Low& low = lows[core & low_mask];
      return starts[(core >> low_bits) * low_weights + low.weight] + low.rank;
    }
    [[nodiscard]] unsigned phase_of(std::uint32_t core) const {
      return lows[core & low_mask].phase ^ high_phases[core >> low_bits];
    }
  };
  [[nodiscard]] Lookup lookup() const {
    return {lows_.data(), high_phases_.data(), starts_.data(), low_weights_};
  }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t core) const { return lookup().place_of(core); }
  [[nodiscard]] unsigned phase_of(std::uint32_t core) const { return lookup().phase_of(core); }

  /// A bit for each place of a chunk.
  using Places = std::array<std::uint64_t, chunk_places / 64>;
  /// Writes the cores that have these places, in their order, and returns their number.
  std::size_t list(std::size_t chunk, const Places& places, std::uint32_t* cores) const;

  [[nodiscard]] std::size_t chunk_count() const { return wave_starts_.back(); }
  /// The first chunk of each wave, and then the number of chunks.
  [[nodiscard]] std::span<const std::size_t> wave_starts() const { return wave_starts_; }
  /// No core of this wave or a later one has more.
  [[nodiscard]] int most_pegs_from(int wave) const;

 private:
  static constexpr int low_bits = 12;
  static constexpr std::uint32_t low_mask = (1U << low_bits) - 1;

  /// What `list` needs to know of the high bits of a core.
  struct High {
    std::uint8_t weight;
    std::uint8_t residue;  ///< The low bits must have the same.
  };

  std::vector<int> weights_;  ///< In increasing order.
  std::uint32_t low_weights_ = 0;
  budget::Buffer<Low> lows_;
  budget::Buffer<std::uint8_t> high_phases_;
  budget::Buffer<std::uint32_t> starts_;  ///< [high pattern][weight of the low one]
  std::vector<std::size_t> wave_starts_{0};
  budget::Buffer<High> highs_;
  budget::Buffer<std::uint16_t> first_highs_;  ///< By chunk.
  budget::Buffer<std::uint16_t> sorted_lows_;  ///< By residue, weight and rank.
  std::vector<std::uint16_t> low_starts_;      ///< Among those: [residue][weight]
};

}  // namespace pegstar::peg::rows
