// Divides a board's holes among the three fields of a dense layer, so that most jumps are cheap.
#pragma once

#include "peg/layers/ranking/patterns.hpp"

namespace pegstar::peg::dense {

/// More would make rows too short to fill their words.
inline constexpr int most_class_bits = 4;

/// The patterns of some of the holes, with their kinds and ranks.
class Field : public PatternKinds<most_class_bits>, public PatternRanks<most_class_bits> {
 public:
  Field() = default;
  Field(std::span<const Kind> units, budget::MemoryMeter* meter)
      : PatternKinds(units, meter), PatternRanks(*this, meter) {}
};

/// The number of holes in two of the fields; the top has the rest.
struct Widths {
  int low = 0;
  int middle = 0;

  /// Blocks of up to about 400 rows and columns, which fit the fastest cache.
  static Widths suiting(const lattice::Geometry& geometry);
  /// Narrower ones if need be, whose tables leave most of so many bytes to the layers.
  static Widths within(const lattice::Geometry& geometry, std::uint64_t bytes);
};

/// Which holes are in which field.
struct Arrangement {
  Widths widths;
  std::vector<int> holes;  ///< From the lowest bit of a code.

  /// Few lines touch both its low and its middle holes.
  static Arrangement suiting(const lattice::Geometry& geometry, Widths widths);
  static Arrangement suiting(const lattice::Geometry& geometry) {
    return suiting(geometry, Widths::suiting(geometry));
  }
};

}  // namespace pegstar::peg::dense
