// The counts of a census from rows, which is the fastest way for a large puzzle in memory.
#pragma once

#include "budget/control.hpp"
#include "peg/layers/rim/rim.hpp"

namespace pegstar::peg::rows {

/// Rows are tried before layers if they are likely to be faster, and else after them if those did
/// not fit.
enum class Resort { first, last };

/// Both return false, with the counts left to other means, if rows do not suit the puzzle.
bool count_reachable(const Puzzle<1>& puzzle, const CensusOptions& options, Resort resort,
                     budget::Control& control, Census& result);
bool count_winning(const Puzzle<1>& puzzle, const CensusOptions& options, Resort resort,
                   budget::Control& control, Census& result);

}  // namespace pegstar::peg::rows
