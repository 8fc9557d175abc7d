// Sets of cells, laid out so that a hop is a rotation of one machine word.
//
// A hop keeps a cell's location type, so each type has a *plane* of its own: a lattice of half the
// board's side. The cell with skew coordinates (left, right) is bit
//     (left / 2 * stride + right / 2) mod width
// of its plane. No two cells meet with a width of 64 and a stride of 8 on the usual star and on
// sides up to 16, nor with 128 and 11 on the larger boards. In each direction a hop then rotates a
// plane by a fixed amount, and a step rotates it into another plane. Masks say where those stay on
// the board.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "lattice/star.hpp"
#include "numeric/bits.hpp"

namespace pegstar::star {

/// The low halves of the four planes, then their high halves.
using Planes = numeric::Bits<8>;
/// A cell's place in `Planes`.
using Slot = std::uint16_t;
inline constexpr int slot_count = 512;

using NarrowPlane = std::uint64_t;
__extension__ using WidePlane = unsigned __int128;

constexpr Slot slot_at(int type, int bit) {
  return static_cast<Slot>((type + bit / 64 * 4) * 64 + bit % 64);
}
constexpr int type_of(Slot slot) { return slot / 64 % 4; }
constexpr int bit_of(Slot slot) { return slot / 256 * 64 + slot % 64; }

/// Not yet taken modulo the width.
constexpr int bit_at(Skew skew, bool is_wide) {
  return (skew.left >> 1) * (is_wide ? 11 : 8) + (skew.right >> 1);
}

inline Slot slot_of(Point cell, const Rules& rules, bool is_wide) {
  const int bit = bit_at(skew_of(cell, rules), is_wide) & (is_wide ? 127 : 63);
  return slot_at(location_type(cell, rules), bit);
}

/// How planes turn to follow one way.
struct WayTurns {
  int flips = 0;                       ///< A step from type t leads to type t ^ flips,
  std::array<int, type_count> step{};  ///< and turns plane t by this.
  int hop = 0;
};

/// For one of the 6 or 8 ways of `ways_of`.
constexpr WayTurns turns_of(int way, int ways, bool is_wide) {
  constexpr std::array<Skew, 3> of_six{{{-1, 1}, {0, 1}, {1, 0}}};
  constexpr std::array<Skew, 4> of_eight{{{0, 1}, {1, 1}, {1, 0}, {1, -1}}};
  const int sign = 2 * way < ways ? 1 : -1;
  const Skew forward = ways == 6 ? of_six[way % 3] : of_eight[way % 4];
  const int left = sign * forward.left;
  const int right = sign * forward.right;
  WayTurns turns{(left & 1) + 2 * (right & 1), {}, bit_at({2 * left, 2 * right}, is_wide)};
  for (int type = 0; type < type_count; ++type)
    turns.step[type] = bit_at({type % 2 + left, type / 2 + right}, is_wide);
  return turns;
}

template <int Ways, bool IsWide>
inline constexpr std::array<WayTurns, Ways> way_turns = [] {
  std::array<WayTurns, Ways> all;
  for (int way = 0; way < Ways; ++way) all[way] = turns_of(way, Ways, IsWide);
  return all;
}();

/// Calls `visit(way)` with constants, which makes the turns constants too.
template <int Ways, class Visit>
[[gnu::always_inline]] inline void for_each_way(Visit&& visit) {
  [&]<int... ways>(std::integer_sequence<int, ways...>) {
    (visit(std::integral_constant<int, ways>{}), ...);
  }(std::make_integer_sequence<int, Ways>{});
}

template <class Plane>
Plane plane_of(const Planes& planes, int type) {
  if constexpr (sizeof(Plane) == sizeof(NarrowPlane)) {
    return planes.words[type];
  } else {
    return planes.words[type] | Plane{planes.words[type + 4]} << 64;
  }
}

/// Inline, since std::popcount is a call where the build may not assume the instruction.
inline int ones(NarrowPlane plane) {
  plane -= plane >> 1 & 0x5555555555555555;
  plane = (plane & 0x3333333333333333) + (plane >> 2 & 0x3333333333333333);
  return static_cast<int>(((plane + (plane >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}
inline int ones(WidePlane plane) {
  return ones(static_cast<NarrowPlane>(plane)) + ones(static_cast<NarrowPlane>(plane >> 64));
}

/// Moves bit i to bit i + turn, round the end. `turn` may be negative.
template <class Plane>
Plane rotated(Plane plane, int turn) {
  constexpr unsigned mask = 8 * sizeof(Plane) - 1;
  const auto by = static_cast<unsigned>(turn);
  return plane << (by & mask) | plane >> (-by & mask);
}

}  // namespace pegstar::star
