// Numbers for the cells on which a winner who moves alone can stand, as indices of tables.
#pragma once

#include <algorithm>

#include "star/finish/bounds/race.hpp"

namespace pegstar::star {

using Place = std::size_t;

/// All of the goal is place 0. The other cells that are no walls follow in the order of the slots.
class Places {
 public:
  explicit Places(const Race& race) {
    Planes outside;
    for (int cell = 0; cell < race.board().cell_count(); ++cell) {
      if (!race.is_wall(cell) && !race.army().in_goal[cell]) outside.flip(race.board().slot(cell));
    }
    outside.for_each([&](int slot) {
      places_[slot] = static_cast<std::uint16_t>(count_);
      slots_[count_++] = static_cast<Slot>(slot);
    });
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  /// 0 for a wall too.
  [[nodiscard]] Place of(int slot) const { return places_[slot]; }
  /// Not for the goal.
  [[nodiscard]] Slot slot(Place place) const { return slots_[place]; }

  /// Numbers the pairs, in which a place may stand twice.
  static std::size_t pair_of(Place one, Place other) {
    const auto [low, high] = std::minmax(one, other);
    return high * (high + 1) / 2 + low;
  }
  [[nodiscard]] std::size_t pairs() const { return pair_of(0, count_); }

 private:
  std::array<std::uint16_t, slot_count> places_{};
  PerCell<Slot> slots_{};
  std::size_t count_ = 1;
};

}  // namespace pegstar::star
