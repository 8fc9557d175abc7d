// Settles whether a race can be won within so many moves, by trying every game, depth first, but
// for those that a bound rules out and positions that were tried before. Asked for one length after
// another, this is Korf's iterative deepening A* with a table.
#pragma once

#include <optional>

#include "star/finish/exact/memo.hpp"
#include "star/finish/exact/tables.hpp"

namespace pegstar::star {

/// The answer to a question, unless the effort ran out first.
struct Attempt {
  bool is_settled = false;
  std::optional<Variation> game;
  std::uint64_t effort = 0;  ///< Spent, in positions.
};

/// No longer game is searched for, which keeps the stack small.
inline constexpr int deepest_search = 1000;

/// What a cut-off search has learnt stays in the memo, so asking again goes on from there. All
/// threads search the same tree in different orders, and share their results through the memo.
Attempt win_within(const Race& race, const Tables& tables, int moves, std::uint64_t effort,
                   Memo& memo, budget::Control& control);

}  // namespace pegstar::star
