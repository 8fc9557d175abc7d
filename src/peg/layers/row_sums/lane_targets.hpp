// Where a link takes each lane of a neighbour, for sums that go one position at a time.
#pragma once

#include <functional>

#include "peg/layers/rows/kernels.hpp"

namespace pegstar::peg::rows {

/// By lane. What a passage does not allow goes to the second half, which saves a branch.
using LaneSums = std::array<std::uint64_t, 2 * lane_count>;

class LaneTargets {
 public:
  LaneTargets(const Atlas& atlas, budget::MemoryMeter* meter);

  /// Calls `use(target_of)` with a function from the neighbour's lanes to places in `LaneSums`.
  /// `phase` is that of the row at which the link ends.
  template <class Use>
  [[gnu::always_inline]] void follow(Link link, unsigned phase, Use use) const {
    const std::uint16_t* targets = &targets_[first_targets_[link.mask]];
    const LaneMap origins = atlas_->lanes.origins(link.symmetry(), phase);
    if (atlas_->passages.all()[link.passage()].rim_holes == 0) {
      link.symmetry() == 0 ? use(std::identity()) : use(origins);
    } else if (link.symmetry() == 0) {
      use([=](std::size_t lane) { return targets[lane]; });
    } else {
      use([=](std::size_t lane) {
        return origins(targets[lane] % lane_count) | (targets[lane] & lane_count);
      });
    }
  }

  struct RimJump {
    std::uint16_t from;
    std::uint16_t to;
  };
  /// The jumps within a row, from the most pegs to the fewest.
  [[nodiscard]] std::span<const RimJump> rim_jumps(unsigned phase) const {
    return rim_jumps_[phase].all;
  }
  /// Those of them that start with so many pegs on the rim.
  [[nodiscard]] std::span<const RimJump> rim_jumps(unsigned phase, int pegs) const {
    const auto& [all, ends] = rim_jumps_[phase];
    return {all.data() + ends[pegs + 1], all.data() + ends[pegs]};
  }

 private:
  struct RimJumps {
    std::vector<RimJump> all;
    std::array<std::size_t, lane_bits + phase_bits + 2> ends{};  ///< By the pegs on the rim.
  };

  void tabulate_targets(budget::MemoryMeter* meter);
  void tabulate_rim_jumps(unsigned phase);

  const Atlas* atlas_;
  budget::Buffer<std::uint16_t> targets_;     ///< [table][lane]
  std::vector<std::uint32_t> first_targets_;  ///< By `Link::mask`. Many share a table.
  std::vector<RimJumps> rim_jumps_;           ///< By phase.
};

}  // namespace pegstar::peg::rows
