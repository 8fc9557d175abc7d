#include "peg/layers/row_sums/lane_targets.hpp"

#include <map>

namespace pegstar::peg::rows {

LaneTargets::LaneTargets(const Atlas& atlas, budget::MemoryMeter* meter)
    : atlas_(&atlas), first_targets_(atlas.passages.first_on_rim() << phase_bits) {
  tabulate_targets(meter);
  for (unsigned phase = 0; phase < atlas.lanes.phases(); ++phase) tabulate_rim_jumps(phase);
}

// A passage touches few bound holes, so most phases give it the same mask.
void LaneTargets::tabulate_targets(budget::MemoryMeter* meter) {
  const Passages& passages = atlas_->passages;
  std::map<std::pair<unsigned, decltype(Row::words)>, std::size_t> tables;  // By flip and mask.
  for (std::size_t index = 0; index < first_targets_.size(); ++index) {
    const std::pair kind{passages.all()[index >> phase_bits].lane_flip,
                         passages.masks(Direction::forward)[index].words};
    first_targets_[index] = tables.try_emplace(kind, tables.size() * lane_count).first->second;
  }
  targets_ = {tables.size() * lane_count, meter};
  for (const auto& [kind, first] : tables) {
    const Row mask{kind.second};
    for (unsigned lane = 0; lane < lane_count; ++lane)
      targets_[first + lane] = (lane ^ kind.first) + (mask.test(lane) ? 0 : lane_count);
  }
}

void LaneTargets::tabulate_rim_jumps(unsigned phase) {
  const Passages& passages = atlas_->passages;
  RimJumps& jumps = rim_jumps_.emplace_back();
  for (int pegs = atlas_->lanes.most_pegs(); pegs >= 0; --pegs) {
    for (std::size_t index = passages.first_on_rim(); index < passages.all().size(); ++index) {
      Row allowed = passages.masks(Direction::forward)[index << phase_bits | phase];
      (allowed &= atlas_->lanes.by_pegs(phase)[pegs]).for_each([&](std::uint16_t lane) {
        jumps.all.push_back(
            {lane, static_cast<std::uint16_t>(lane ^ passages.all()[index].lane_flip)});
      });
    }
    jumps.ends[pegs] = jumps.all.size();
  }
}

}  // namespace pegstar::peg::rows
