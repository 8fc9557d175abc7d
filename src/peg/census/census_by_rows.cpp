#include "peg/census/census_by_rows.hpp"

#include "peg/census/levels.hpp"
#include "peg/layers/row_choice.hpp"
#include "peg/layers/row_sums/counter_choice.hpp"
#include "peg/layers/row_sums/self_reverse.hpp"
#include "peg/layers/row_sums/tally.hpp"

namespace pegstar::peg::rows {
namespace {

/// Enters the sizes from the start's peg count down to `least_pegs`, while they are not 0.
void enter_sizes(Census& result, Columns columns, Tally& tally, int start_pegs, int least_pegs) {
  const std::vector<Size> sizes = tally.sizes();
  for (int pegs = start_pegs; pegs >= least_pegs && sizes[pegs].positions > 0; --pegs) {
    Counts& level = level_of(result, start_pegs - pegs);
    level.*columns[0] = std::to_string(sizes[pegs].positions);
    level.*columns[1] = std::to_string(sizes[pegs].up_to_symmetry);
  }
}

void count_positions(RowSet& set, Census& result) {
  Tally tally(set);
  const Limit limit = budget::until_limit([&] { set.find_reachable(tally.visitor()); });
  enter_sizes(result, reachable_columns, tally, set.starts()[0].count(),
              set.most_pegs_missing() + 1);
  if (limit != Limit::none) throw budget::LimitReached(limit);
  add_up(result, reachable_columns);
}

void count_games(const RowSet& set, Census& result) {
  const Paths games = count_paths_within_memory(set, 0);
  for (std::size_t jumps = 0; jumps < games.by_length.size(); ++jumps)
    level_of(result, jumps).games = games.by_length[jumps].str();
  if (games.limit != Limit::none) throw budget::LimitReached(games.limit);
  add_up(result, std::array{&Counts::games});
}

void count_solutions(const RowSet& set, const Puzzle<1>& puzzle, Census& result) {
  const Paths solutions = count_paths_within_memory(set, puzzle.goal_pegs);
  if (solutions.limit != Limit::none) throw budget::LimitReached(solutions.limit);
  if (!solutions.by_length.empty())
    level_of(result, puzzle.jump_count()).solutions = solutions.by_length.back().str();
  add_up(result, solutions_column);
}

}  // namespace

bool count_reachable(const Puzzle<1>& puzzle, const CensusOptions& options, Resort resort,
                     budget::Control& control, Census& result) {
  const auto first_choice = [&] {
    const MoveGenerator<1> generator(*puzzle.geometry, puzzle.start_symmetries(), control.memory());
    Sweeper<1> sweeper(generator, control);
    return rim_for_reachable(sweeper, puzzle.start, options.games ? Need::sums : Need::sets);
  };
  const std::optional<Rim> rim =
      resort == Resort::first ? first_choice()
                              : rim_as_last_resort(*puzzle.geometry, puzzle.start_symmetries());
  if (!rim) return false;
  const Rim wide = options.games ? widened(*rim, {puzzle.geometry, puzzle.start}) : *rim;
  const bool shares_rows = options.reachable && options.games && wide.group == rim->group;
  if (options.reachable && !shares_rows) {
    RowSet set(*rim, puzzle.start, keeping_for(*rim, true, control), control);
    count_positions(set, result);
  }
  if (!options.games) return true;
  RowSet set(wide, puzzle.start, keeping_for(wide, false, control), control);
  shares_rows ? count_positions(set, result) : set.find_reachable();
  count_games(set, result);
  return true;
}

bool count_winning(const Puzzle<1>& whole, const CensusOptions& options, Resort resort,
                   budget::Control& control, Census& result) {
  const Puzzle<1> puzzle = whole.within_class();
  const auto first_choice = [&] {
    LayeredSearch<1> trial(puzzle, control);
    return rim_for_winning(trial, options.solutions ? Need::sums : Need::sets);
  };
  if (puzzle.goals.empty() || puzzle.jump_count() < 1) return false;
  const std::optional<Rim> rim = resort == Resort::first
                                     ? first_choice()
                                     : rim_as_last_resort(*puzzle.geometry, puzzle.symmetries());
  if (!rim) return false;
  const bool is_self_reverse = puzzle.reversal() == &puzzle.geometry->symmetries().front();
  level_of(result, 0);
  std::optional<RowSet> set;
  if (options.winning) {
    const Keeping keeping = keeping_for(*rim, false, control);
    Tally tally(set.emplace(*rim, puzzle.start, keeping, control));
    // Complements save a pass, but need all the reachable positions.
    if (is_self_reverse && !options.solutions && keeping.whole_bytes == Keeping::unlimited) {
      set->find_reachable({}, puzzle.goal_pegs);
      visit_self_reverse(*set, tally.visitor());
    } else {
      set->find_winning(puzzle.goals, tally.visitor());
    }
    enter_sizes(result, winning_columns, tally, puzzle.start.count(), puzzle.goal_pegs);
    add_up(result, winning_columns);
  }
  if (!options.solutions) return true;
  if (const Rim wide = widened(*rim, puzzle); !set || wide.group != rim->group) {
    set.reset();
    set.emplace(wide, puzzle.start, keeping_for(wide, false, control), control)
        .find_winning(puzzle.goals);
  }
  count_solutions(*set, puzzle, result);
  return true;
}

}  // namespace pegstar::peg::rows
