// The trail bound, against real moves and against every set of cells.
#include <gtest/gtest.h>

#include "random_star.hpp"
#include "schema/json.hpp"
#include "star/finish/bounds/trails.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

/// The first player is at home, and its rivals stand anywhere else.
star::Problem random_homecoming(numeric::Random& random, int most_cells) {
  while (true) {
    star::Problem problem{random_house_rules(random, 9)};
    problem.rules.long_hops = problem.rules.goal_lock = false;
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

int trail_bound(const star::Trails& trails, const star::Position& position) {
  star::Planes outside;
  for (const star::Cell cell : position.army(0)) {
    if (!position.board().army(0).in_goal[cell]) outside.flip(position.board().slot(cell));
  }
  int moves = 0;
  while (!trails.allow(outside, moves)) ++moves;
  return moves;
}

// Moves can be taken back, so a position that some lead to from home needs no more than those. The
// walk looks for the highest bound, where one that is too high would show.
TEST(StarTrails, NeverExceedTheMovesThatLeadAwayFromHome) {
  int tight = 0;
  for (int seed = 0; seed < 24 * scale(); ++seed) {
    numeric::Random random(seed);
    const star::Problem problem = random_homecoming(random, seed % 8 == 0 ? 121 : 64);
    SCOPED_TRACE(schema::to_json(problem).dump());
    const star::Scenario scenario(problem);
    const star::Race race(scenario, scenario.contenders()[0], true);
    ASSERT_TRUE(star::Trails::hold_in(race));
    budget::Control control(with_threads(1 + seed % 2));
    const star::Trails trails(race, control);
    for (int walk = 0; walk < 8; ++walk) {
      star::Position position = race.start();
      for (int moves = 1; moves <= 12; ++moves) {
        std::pair<int, std::uint64_t> highest{-1, 0};
        star::Ply chosen;
        position.for_each_ply(0, [&](star::Ply ply) {
          position.play(ply);
          const std::pair rank{trail_bound(trails, position), random.next()};
          position.undo(ply);
          if (rank > highest) std::tie(highest, chosen) = std::pair(rank, ply);
        });
        ASSERT_LE(highest.first, moves);
        tight += int{moves >= 6 && highest.first == moves};
        position.play(chosen);
      }
    }
  }
  EXPECT_GT(tight, 100 * scale());  // About half of what such walks give.
}

// With no walls, a cell leads to its neighbours alone.
TEST(StarTrails, OfFourMenAreTheFewestCellsThatJoinThemToTheGoal) {
  for (const auto& [shape, size] : {std::pair(star::Shape::rhombus, 4), {star::Shape::star, 1}}) {
    star::Problem problem{{.size = size, .shape = shape, .men = 1}};
    problem.rules.seats = {0};
    const star::Scenario scenario(problem);
    const star::Board& board = scenario.board();
    const star::Race race(scenario, scenario.contenders()[0], true);
    budget::Control control(with_threads(1));
    const star::Trails trails(race, control);

    const unsigned goal = 1U << race.army().goal[0];
    std::vector<int> fewest(std::size_t{1} << board.cell_count(), board.cell_count());
    fewest[goal] = 0;
    for (unsigned cells = 0; cells < fewest.size(); ++cells) {
      if (fewest[cells] == board.cell_count()) continue;
      numeric::for_each_bit(cells, 0, [&](int cell) {
        for (int way = 0; way < board.ways(); ++way) {
          const star::Cell near = board.neighbour(cell, way);
          if (near == star::no_cell) continue;
          fewest[cells | 1U << near] = std::popcount(cells | 1U << near) - 1;
        }
      });
    }
    for (std::size_t cells = fewest.size(); cells-- > 0;) {
      star::Planes men;
      numeric::for_each_bit(cells, 0, [&](int cell) {
        int& fewer = fewest[cells ^ std::size_t{1} << cell];
        fewer = std::min(fewer, fewest[cells]);
        men.flip(board.slot(cell));
      });
      if ((cells & goal) != 0 || cells == 0 || men.count() > 4) continue;
      EXPECT_TRUE(trails.allow(men, fewest[cells]));
      EXPECT_FALSE(trails.allow(men, fewest[cells] - 1));
    }
  }
}

}  // namespace
}  // namespace pegstar::test
