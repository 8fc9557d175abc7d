// Seeded positions that are won, for tests that walk back from them.
#pragma once

#include "random_star.hpp"

namespace pegstar::test {

/// The first player is at home, and its rivals stand anywhere else. Every move can be taken back.
inline star::Problem random_homecoming(numeric::Random& random, int most_cells) {
  while (true) {
    star::Problem problem{random_house_rules(random, 9)};
    problem.rules.goal_lock = false;
    const star::Board board(problem.rules);
    if (board.cell_count() > most_cells) continue;
    std::vector<star::Cell> men = board.army(0).goal;
    for (int tries = 0; tries < 999 && std::ssize(men) < board.men() * board.players(); ++tries) {
      const auto cell = static_cast<star::Cell>(random.below(board.cell_count()));
      const star::Army& army = board.army(static_cast<int>(men.size()) / board.men());
      if (army.may_stop[cell] && std::ranges::count(men, cell) == 0) men.push_back(cell);
    }
    if (std::ssize(men) < board.men() * board.players()) continue;
    problem.position = star::Position(board, men).placement();
    problem.rivals_still = true;
    problem.first = problem.winner = board.army(0).seat;
    if (star::Standing(star::Position(board, men), 0).placed == 1) return problem;
  }
}

}  // namespace pegstar::test
