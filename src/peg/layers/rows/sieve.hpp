// Takes positions out of the rows of a pass if pagoda functions show that they cannot reach the
// other end. They lie on no solution, and neither do those that only they lead to. Each is weighed
// by itself, so this saves memory but seldom time.
#pragma once

#include "peg/estimates/pagoda_set.hpp"
#include "peg/layers/rows/row_store.hpp"

namespace pegstar::peg::rows {

class Sieve {
 public:
  /// For a pass from `origin`, among others, towards `ends`.
  Sieve(const Atlas& atlas, Direction direction, Bits<1> origin, std::span<const Bits<1>> ends);
  Sieve(const Sieve&) = delete;
  Sieve& operator=(const Sieve&) = delete;

  /// Looks for functions that refute much of a wave with so many rows.
  void learn(const RowStore& store, int wave, std::size_t rows, const budget::Control& control);
  /// A row that would still be full is left as it is, since it takes little memory for its time.
  void sift(std::uint32_t core, Row& row) const;

 private:
  /// Calls `visit(lane, position)`, with the position as the functions see it.
  template <class Visit>
  void for_each_position(std::uint32_t core, const Row& row, Visit visit) const;

  const Atlas* atlas_;
  /// Jumps taken back are jumps of the complement.
  Bits<1> flip_;
  Puzzle<1> aim_;
  PagodaSet<1> pagodas_;
  std::size_t most_positions_ = 0;  ///< Of a row that is sifted.
};

}  // namespace pegstar::peg::rows
