// Whether a puzzle is swept by rows or by layers. Rows are many times faster on a large puzzle, but
// have tables to set up, gain no time from pagoda functions, and need a board with a rim.
#pragma once

#include "peg/layers/rows/row_set.hpp"
#include "peg/layers/winning.hpp"

namespace pegstar::peg::rows {

/// What is wanted of the positions. Dense layers compete with rows only for the sets.
enum class Need { sets, sums };

/// A rim, if the positions that follow from `start` are worth rows. The sweeper's symmetries must
/// keep the start.
std::optional<Rim> rim_for_reachable(Sweeper<1>& sweeper, Bits<1> start, Need need);

/// A rim, if the winning positions of the search's puzzle are worth rows. It takes the search some
/// steps to find out, from which that can go on.
std::optional<Rim> rim_for_winning(LayeredSearch<1>& layered, Need need);

/// For a puzzle whose layers did not fit the memory: a rim, unless its rows would be no faster than
/// sorted layers.
std::optional<Rim> rim_as_last_resort(const Geometry& geometry,
                                      const std::vector<Permutation>& group);

/// Sums over the sequences of jumps need no symmetry of the start: it can share its rows with its
/// images in the same class, which lead to much the same positions. Returns a rim with all the
/// symmetries that keep the class and the goals, if that makes fewer rows; otherwise `rim`.
Rim widened(Rim rim, const Puzzle<1>& puzzle);

/// Rows are packed if the memory may not hold them whole.
Keeping keeping_for(const Rim& rim, bool is_passing, budget::Control& control);

/// The winning positions that follow from the start, and perhaps from some of its images; or null
/// if they are not worth rows. `layered` is the puzzle's search, as for `rim_for_winning`.
std::unique_ptr<RowSet> winning_rows(const Puzzle<1>& puzzle, LayeredSearch<1>& layered, Need need);

}  // namespace pegstar::peg::rows
