// Chooses the fastest way to count sequences of jumps that fits the memory.
#pragma once

#include "peg/layers/row_sums/path_counter.hpp"

namespace pegstar::peg::rows {

/// As `count_paths`.
Paths count_paths_within_memory(const RowSet& set, int last_pegs);

}  // namespace pegstar::peg::rows
