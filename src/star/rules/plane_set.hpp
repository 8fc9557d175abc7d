// `Planes` in the words that rotate, for code that moves whole sets of cells at once.
#pragma once

#include <bit>
#include <functional>

#include "star/rules/planes.hpp"

namespace pegstar::star {

template <class Plane>
struct PlaneSet {
  static constexpr int slots = type_count * 8 * sizeof(Plane);

  std::array<Plane, type_count> planes;

  static PlaneSet of(const Planes& cells) {
    return {{plane_of<Plane>(cells, 0), plane_of<Plane>(cells, 1), plane_of<Plane>(cells, 2),
             plane_of<Plane>(cells, 3)}};
  }
  static PlaneSet in_plane(int type, Plane cells) {
    const auto plane = [&](int other) { return cells & -Plane{other == type}; };
    return {{plane(0), plane(1), plane(2), plane(3)}};
  }
  static PlaneSet single(Slot slot) {
    return in_plane(type_of(slot), Plane{1} << bit_in_plane(slot));
  }
  template <class Combine>
  [[nodiscard]] PlaneSet with(const PlaneSet& other, Combine combine) const {
    return {{combine(planes[0], other.planes[0]), combine(planes[1], other.planes[1]),
             combine(planes[2], other.planes[2]), combine(planes[3], other.planes[3])}};
  }
  PlaneSet operator|(const PlaneSet& other) const { return with(other, std::bit_or{}); }
  PlaneSet operator&(const PlaneSet& other) const { return with(other, std::bit_and{}); }
  PlaneSet operator-(const PlaneSet& other) const {
    return with(other, [](Plane left, Plane right) { return left & ~right; });
  }
  PlaneSet& operator|=(const PlaneSet& other) { return *this = *this | other; }
  PlaneSet& operator-=(const PlaneSet& other) { return *this = *this - other; }
  [[nodiscard]] PlaneSet turned(int turn) const {
    return with(*this, [turn](Plane plane, Plane) { return rotated(plane, turn); });
  }
  /// Moves each cell to another plane, as in `WayTurns`.
  [[nodiscard]] PlaneSet shifted(int flips, const std::array<int, type_count>& turns) const {
    const auto plane = [&](int type) { return rotated(planes[type ^ flips], turns[type ^ flips]); };
    return {{plane(0), plane(1), plane(2), plane(3)}};
  }
  /// The cells that `shifted` would bring here.
  [[nodiscard]] PlaneSet unshifted(int flips, const std::array<int, type_count>& turns) const {
    const auto plane = [&](int type) { return rotated(planes[type ^ flips], -turns[type]); };
    return {{plane(0), plane(1), plane(2), plane(3)}};
  }

  [[nodiscard]] bool any() const { return (planes[0] | planes[1] | planes[2] | planes[3]) != 0; }
  [[nodiscard]] bool meets(const PlaneSet& other) const { return (*this & other).any(); }
  [[nodiscard]] bool test(Slot slot) const {
    return (planes[type_of(slot)] >> bit_in_plane(slot) & 1) != 0;
  }
  /// Some cell of a set that is not empty.
  [[nodiscard]] Slot first() const {
    const int type = int{planes[0] == 0} + int{(planes[0] | planes[1]) == 0} +
                     int{(planes[0] | planes[1] | planes[2]) == 0};
    const WidePlane plane = planes[type];
    const auto low = static_cast<std::uint64_t>(plane);
    if (sizeof(Plane) == sizeof(low) || low != 0) return slot_at(type, 0) + std::countr_zero(low);
    return slot_at(type, 64) + std::countr_zero(static_cast<std::uint64_t>(plane >> 64));
  }
  /// For a set that is not empty.
  [[nodiscard]] bool is_single() const { return !(*this - single(first())).any(); }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int type = 0; type < type_count; ++type) {
      const WidePlane plane = planes[type];
      numeric::for_each_bit(static_cast<std::uint64_t>(plane), slot_at(type, 0), visit);
      numeric::for_each_bit(static_cast<std::uint64_t>(plane >> 64), slot_at(type, 64), visit);
    }
  }
  [[nodiscard]] int count() const {
    return ones(planes[0]) + ones(planes[1]) + ones(planes[2]) + ones(planes[3]);
  }

 private:
  static int bit_in_plane(Slot slot) { return bit_of(slot % slots); }
};

}  // namespace pegstar::star
