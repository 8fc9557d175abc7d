#include "peg/layers/rim/passages.hpp"

namespace pegstar::peg::rows {
namespace {

/// The pegs that a line has before each of its two jumps.
std::array<std::uint64_t, 2> pegs_before(lattice::Line line) {
  return {holes_of(line) ^ std::uint64_t{1} << line.last,
          holes_of(line) ^ std::uint64_t{1} << line.first};
}

std::vector<Passage> passages_of(const Rim& rim) {
  const std::uint64_t core = pegs_in(rim.core, ~0U);
  std::vector<Passage> passages;
  for (int index = 0; const lattice::Line line : rim.geometry->lines()) {
    const std::uint64_t holes = holes_of(line);
    for (const std::uint64_t pegs : pegs_before(line)) {
      const unsigned flip = pattern_in(rim.free, holes);
      const unsigned lane = pattern_in(rim.free, pegs);
      const int distance = static_cast<int>((lane ^ flip) % 64) - static_cast<int>(lane % 64);
      passages.push_back({index, holes & ~core, pegs & ~core, pattern_in(rim.core, holes), flip,
                          std::max(distance, 0), std::max(-distance, 0)});
      if ((holes & ~core) == 0) break;
    }
    ++index;
  }
  return passages;
}

}  // namespace

Passages::Passages(const Rim& rim, const Lanes& lanes, budget::MemoryMeter* meter)
    : all_(passages_of(rim)),
      stride_(rim.group.size() <= 2 ? rim.group.size() : (rim.group.size() + 7) / 8 * 8) {
  const std::span<const Passage> on_rim =
      std::ranges::stable_partition(all_, [](const Passage& it) { return it.core_flip != 0; });
  first_on_rim_ = all_.size() - on_rim.size();
  // Jumps affect each other only among holes that lines connect. Those need an empty hole, and
  // keep a peg.
  for (const Passage& passage : on_rim) {
    std::uint64_t connected = passage.rim_holes;
    for (std::uint64_t before = 0; std::exchange(before, connected) != connected;) {
      for (const Passage& it : on_rim)
        connected |= (it.rim_holes & connected) != 0 ? it.rim_holes : 0;
    }
    rounds_on_rim_ = std::max(rounds_on_rim_, std::popcount(connected) - 2);
  }
  std::vector<int> weights(rim.geometry->size());
  for (std::size_t bit = 0; bit < rim.core.size(); ++bit) weights[rim.core[bit]] = rim.weights[bit];
  for (const auto [from, over, to] : rim.geometry->jumps())
    longest_step_ = std::max(longest_step_, weights[from] + weights[over] - weights[to]);
  for (const Direction direction : {Direction::forward, Direction::backward})
    tabulate_jumps(rim, lanes, direction, meter);
  tabulate_symmetries(rim, meter);
}

void Passages::tabulate_jumps(const Rim& rim, const Lanes& lanes, Direction direction,
                              budget::MemoryMeter* meter) {
  auto& masks = masks_[static_cast<int>(direction)] = {all_.size() << phase_bits, meter};
  const std::size_t words = std::max(1U, (first_on_rim_ + 63) / 64);
  auto& open = open_[static_cast<int>(direction)] = {words * core_bytes * 256, meter};
  const std::uint64_t flip = direction == Direction::forward ? 0 : ~std::uint64_t{0};
  for (unsigned index = 0; index < all_.size(); ++index) {
    const Passage& passage = all_[index];
    for (unsigned phase = 0; phase < lanes.phases(); ++phase) {
      masks[index << phase_bits | phase] =
          lanes.matching(phase, passage.rim_holes, passage.rim_pegs ^ flip);
    }
    for (int way = 0; way < 2 && index < first_on_rim_; ++way) {
      const std::uint64_t pegs = pegs_before(rim.geometry->lines()[passage.line])[way];
      if ((pegs & passage.rim_holes) != passage.rim_pegs) continue;
      const std::uint32_t wanted = pattern_in(rim.core, pegs ^ flip);
      Ways* entry = &open[index / 64 * core_bytes * 256];
      for (int shift = 0; shift < 8 * core_bytes; shift += 8) {
        for (unsigned value = 0; value < 256; ++value) {
          const bool suits = ((value ^ wanted >> shift) & passage.core_flip >> shift & 0xff) == 0;
          (*entry++)[way] |= std::uint64_t{suits} << index % 64;
        }
      }
    }
  }
}

void Passages::tabulate_symmetries(const Rim& rim, budget::MemoryMeter* meter) {
  byte_keys_ = {stride_ * core_bytes * 256, meter};
  key_flips_.resize(all_.size() * stride_);
  images_.resize(all_.size() * stride_);
  std::vector<std::uint64_t> holes;
  for (const Passage& passage : all_)
    holes.push_back(holes_of(rim.geometry->lines()[passage.line]));
  for (unsigned slot = 0; slot < stride_; ++slot) {
    const unsigned number = slot < rim.group.size() ? slot : 0;
    const Permutation& symmetry = rim.group[number];
    const auto key_of = [&](std::uint32_t core) {
      return pattern_in(rim.core, image_of(pegs_in(rim.core, core), symmetry)) << symmetry_bits;
    };
    std::vector<std::uint32_t> keys(256);
    for (int byte = 0; byte < core_bytes; ++byte) {
      tabulate_affine(std::span(keys), [&](std::uint32_t value) {
        return key_of(value << 8 * byte) | (byte == 0 ? number : 0);
      });
      for (std::size_t value = 0; value < keys.size(); ++value)
        byte_keys_[(byte * keys.size() + value) * stride_ + slot] = keys[value];
    }
    for (std::size_t index = 0; index < all_.size(); ++index) {
      key_flips_[index * stride_ + slot] = key_of(all_[index].core_flip);
      const std::uint64_t line = image_of(holes[index], symmetry);
      const std::uint64_t pegs = image_of(all_[index].rim_pegs, symmetry);
      std::uint16_t& image = images_[index * stride_ + slot];
      while (holes[image] != line || all_[image].rim_pegs != pegs) ++image;
    }
  }
}

}  // namespace pegstar::peg::rows
