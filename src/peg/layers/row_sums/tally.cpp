#include "peg/layers/row_sums/tally.hpp"

namespace pegstar::peg::rows {

Tally::Share::Share(const Atlas& atlas)
    : counters(atlas.rim.core.size() + 1),
      positions(atlas.rim.geometry->size() + 1),
      fixed_points(positions.size()) {}

Tally::Tally(const RowSet& set)
    : atlas_(&set.atlas()), meter_(set.control().memory()), shares_(set.control(), *atlas_) {
  const Lanes& lanes = atlas_->lanes;
  for (unsigned symmetry = 0; symmetry < atlas_->rim.group.size(); ++symmetry) {
    for (unsigned phase = 0; phase < lanes.phases(); ++phase) {
      Row& fixed = fixed_lanes_.emplace_back();
      for (unsigned lane = 0; lane < lanes.count(); ++lane) {
        if (lanes.origins(symmetry, phase)(lane) == lane) fixed.set(lane);
      }
    }
  }
}

RowSet::Visit Tally::visitor() {
  return [this](unsigned worker, const Chunk& chunk) {
    for (std::size_t i = 0; i < chunk.size; ++i) add(shares_[worker], chunk.cores[i], chunk.row(i));
  };
}

// A row stands for one for each image of its core. By Burnside's lemma the size up to symmetry is
// the mean number of positions that a symmetry leaves in place, for which it must keep the core.
void Tally::add(Share& share, std::uint32_t core, const Row& row) const {
  const std::size_t symmetries = atlas_->rim.group.size();
  const unsigned phase = atlas_->cores.phase_of(core);
  const int pegs = std::popcount(core);
  if (symmetries > 1) {
    Atlas::Keys keys{};
    atlas_->passages.keys_of(core, keys.data());
    const auto keeps_core = [&](std::uint32_t key) { return key >> symmetry_bits == core; };
    const auto keepers = std::count_if(keys.begin(), keys.begin() + symmetries, keeps_core);
    if (keepers > 1) {
      add_lanes(row, phase, symmetries / keepers, &share.positions[pegs]);
      for (std::size_t symmetry = 1; symmetry < symmetries; ++symmetry) {
        if (!keeps_core(keys[symmetry])) continue;
        Row fixed = fixed_lanes_[symmetry * atlas_->lanes.phases() + phase];
        add_lanes(fixed &= row, phase, symmetries / keepers, &share.fixed_points[pegs]);
      }
      return;
    }
  }
  if (share.counters[pegs].size() == 0) share.counters[pegs] = {atlas_->lanes.phases(), meter_};
  Counters& counters = share.counters[pegs][phase];
  const auto count = [&](std::size_t words) {
    Row carry = row;
    for (Row& bits : counters.bits) {
      for (std::size_t i = 0; i < words; ++i)
        carry.words[i] &= std::exchange(bits.words[i], bits.words[i] ^ carry.words[i]);
    }
  };
  atlas_->lanes.words() == 1 ? count(1) : count(row_words);
  if (++counters.rows == (1U << counters.bits.size()) - 1) empty(share, pegs, phase);
}

void Tally::empty(Share& share, int core_pegs, unsigned phase) const {
  Counters& counters = share.counters[core_pegs][phase];
  for (unsigned bit = 0; counters.rows >> bit != 0; ++bit) {
    add_lanes(counters.bits[bit], phase, atlas_->rim.group.size() << bit,
              &share.positions[core_pegs]);
  }
  counters = {};
}

void Tally::add_lanes(const Row& row, unsigned phase, std::uint64_t weight,
                      std::uint64_t* sums) const {
  for (Row lanes : atlas_->lanes.by_pegs(phase))
    *sums++ += weight * kernels::count_bits((lanes &= row).words, nullptr);
}

std::vector<Size> Tally::sizes() {
  std::vector<Size> sizes(atlas_->rim.geometry->size() + 1);
  shares_.for_each([&](Share& share) {
    for (int pegs = 0; pegs <= std::ssize(atlas_->rim.core); ++pegs) {
      for (unsigned phase = 0; phase < share.counters[pegs].size(); ++phase)
        empty(share, pegs, phase);
    }
    for (std::size_t pegs = 0; pegs < sizes.size(); ++pegs) {
      sizes[pegs].positions += share.positions[pegs];
      sizes[pegs].up_to_symmetry += share.positions[pegs] + share.fixed_points[pegs];
    }
  });
  for (Size& size : sizes) size.up_to_symmetry /= atlas_->rim.group.size();
  return sizes;
}

}  // namespace pegstar::peg::rows
