// Adds up the sequences of jumps that end in a set of rows, by the pegs that they leave.
#pragma once

#include "numeric/big_integer.hpp"
#include "peg/layers/rows/row_set.hpp"

namespace pegstar::peg::rows {

class Endings {
 public:
  /// A sequence ends where no jump is left, or with `last_pegs`.
  Endings(const RowSet& set, int last_pegs, int digit_bits);

  /// Each of `words` has one digit of a count above its lane. The lanes rise, and include `ends`.
  void add(unsigned worker, std::uint32_t core, const Row& ends, std::size_t digit,
           const std::uint64_t* words);
  /// Those of a row's `lanes` at which sequences end.
  [[nodiscard]] Row among(std::uint32_t core, const Row& lanes) const;

  /// From one start, by the number of jumps, for all that leave more than `pegs_missing`. If that
  /// is negative, up to the longest.
  std::vector<numeric::BigInteger> by_length(int pegs_missing);

 private:
  const RowSet* set_;
  int last_pegs_;
  int digit_bits_;
  std::uint64_t within_core_ = 0;  ///< Of the first 64 passages, those that leave the rim alone.
  budget::PerWorker<std::vector<std::array<__uint128_t, 64>>> shares_;  ///< [digit][pegs]
};

}  // namespace pegstar::peg::rows
