// Counts the sequences of jumps from the start that stay within a set of rows, by where they end.
//
// A row's counts are added up in an array by lane, which fits the fastest cache, and then stored
// without the gaps. Counts have as many digits as their row needs, each digit in a word with room
// for all the carries of one row's sums.
#pragma once

#include "numeric/big_integer.hpp"
#include "peg/layers/rows/row_set.hpp"

namespace pegstar::peg::rows {

struct Paths {
  /// From one start, by the number of jumps, up to the longest. After a limit, only as far as the
  /// counts are complete.
  std::vector<numeric::BigInteger> by_length;
  Limit limit = Limit::none;
};

/// A sequence ends where no jump is left, or with `last_pegs`. The width of a digit changes no
/// count.
Paths count_paths(const RowSet& set, int last_pegs = 0, int most_digit_bits = 64);

/// The same, a little slower and in about two thirds of the memory.
Paths count_paths_in_cut_words(const RowSet& set, int last_pegs = 0, int most_digit_bits = 64);

}  // namespace pegstar::peg::rows
