// What jumps and symmetries do to cores and lanes.
//
// A *passage* is a jump that touches the rim, or both jumps of a line in the core. It flips some
// bits of the core's number and some of the lane's. The latter are known beforehand, so all the
// lanes that allow it move by the same distance: a mask and a shift, with no table of single bits.
#pragma once

#include "peg/layers/rim/lanes.hpp"
#include "peg/rules/move_generator.hpp"

namespace pegstar::peg::rows {

inline Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}

struct Passage {
  int line = 0;
  std::uint64_t rim_holes = 0;
  std::uint64_t rim_pegs = 0;  ///< Those of them that are filled before the jump.
  std::uint32_t core_flip = 0;
  unsigned lane_flip = 0;
  /// How far a lane's bit moves within its word going forward; one of the two is 0.
  int up = 0;
  int down = 0;
};

/// A *key* is a core's image, followed by this many bits that say under which symmetry. So the
/// least of a core's keys gives the canonical core, and a symmetry that leads there.
inline constexpr int symmetry_bits = 4;

class Passages {
 public:
  Passages(const Rim& rim, const Lanes& lanes, budget::MemoryMeter* meter);

  /// Those that touch the core come first.
  [[nodiscard]] std::span<const Passage> all() const { return all_; }
  [[nodiscard]] unsigned first_on_rim() const { return first_on_rim_; }
  /// Trying each passage of the rim so many times in turn makes every sequence of them.
  [[nodiscard]] int rounds_on_rim() const { return rounds_on_rim_; }

  /// The most waves between the cores before and after a jump.
  [[nodiscard]] int longest_step() const { return longest_step_; }

  /// Of 64 passages that touch the core, a bit for each that suits its pegs. `first` may be 0 even
  /// if there is no such passage.
  [[nodiscard]] std::uint64_t open(std::uint32_t core, Direction direction, unsigned first) const {
    const Ways* table = &open_[static_cast<int>(direction)][first / 64 * core_bytes * 256];
    Ways ways{~std::uint64_t{0}, ~std::uint64_t{0}};
    for (int byte = 0; byte < core_bytes; ++byte, table += 256) {
      ways[0] &= table[core >> 8 * byte & 0xff][0];
      ways[1] &= table[core >> 8 * byte & 0xff][1];
    }
    return ways[0] | ways[1];
  }
  /// The lanes that allow a passage, at `index << phase_bits | phase`.
  [[nodiscard]] const Row* masks(Direction direction) const {
    return masks_[static_cast<int>(direction)].data();
  }

  /// The number of symmetries, padded with the identity to 1, 2, 8 or 16.
  [[nodiscard]] std::size_t stride() const { return stride_; }
  /// Writes `stride()` keys, which `Stride` may give as a constant.
  template <std::size_t Stride = 0>
  void keys_of(std::uint32_t core, std::uint32_t* __restrict keys) const {
    const std::size_t stride = Stride != 0 ? Stride : stride_;
    const auto keys_at = [&](int byte) {
      return &byte_keys_[(byte * 256 + (core >> 8 * byte & 0xff)) * stride];
    };
    const std::array parts{keys_at(0), keys_at(1), keys_at(2), keys_at(3)};
    static_assert(parts.size() == core_bytes);
    for (std::size_t i = 0; i < stride; ++i)
      keys[i] = parts[0][i] ^ parts[1][i] ^ parts[2][i] ^ parts[3][i];
  }
  /// What each passage flips in each key, at `index * stride() + symmetry`.
  [[nodiscard]] const std::uint32_t* key_flips() const { return key_flips_.data(); }
  /// The index of each passage's image, likewise.
  [[nodiscard]] const std::uint16_t* images() const { return images_.data(); }

 private:
  static constexpr int core_bytes = 4;
  /// A bit for each passage: whether the core suits its first jump, and whether its second.
  using Ways = std::array<std::uint64_t, 2>;

  void tabulate_jumps(const Rim& rim, const Lanes& lanes, Direction direction,
                      budget::MemoryMeter* meter);
  void tabulate_symmetries(const Rim& rim, budget::MemoryMeter* meter);

  std::vector<Passage> all_;
  unsigned first_on_rim_ = 0;
  int rounds_on_rim_ = 0;
  int longest_step_ = 0;
  std::size_t stride_;
  std::array<budget::Buffer<Ways>, 2> open_;  ///< [direction][word of passages][byte][value]
  std::array<budget::Buffer<Row>, 2> masks_;
  budget::Buffer<std::uint32_t> byte_keys_;  ///< [byte][value][symmetry]
  std::vector<std::uint32_t> key_flips_;
  std::vector<std::uint16_t> images_;
};

}  // namespace pegstar::peg::rows
