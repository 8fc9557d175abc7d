// The bounds and the looser game for a winner who moves alone.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "check/recompute/star_wins.hpp"
#include "homecoming.hpp"
#include "schema/json.hpp"
#include "star/finish/bounds/outlook.hpp"
#include "star/finish/exact/deepening.hpp"
#include "star/rules/plane_set.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

star::Planes men_outside(const star::Position& position) {
  star::Planes outside;
  for (const star::Cell cell : position.army(0)) {
    if (!position.board().army(0).in_goal[cell]) outside.flip(position.board().slot(cell));
  }
  return outside;
}

int bound_after(const star::Trails& trails, star::Position& position, star::Ply ply) {
  position.play(ply);
  int moves = 0;
  while (!trails.allow(men_outside(position), moves)) ++moves;
  position.undo(ply);
  return moves;
}

int bound_after(const star::Rearguard& rearguard, star::Position& position, star::Ply ply) {
  using Set = star::PlaneSet<star::NarrowPlane>;
  const star::Board& board = position.board();
  const Set men = Set::of(men_outside(position));
  const Set end = Set::single(board.slot(ply.to));
  const bool comes_out = board.army(0).in_goal[ply.from];
  const bool enters = board.army(0).in_goal[ply.to];
  int man = 0;
  men.for_each([&](int slot) { man += int{slot < board.slot(ply.from)}; });
  for (int moves = 0;; ++moves) {
    const star::Outlook outlook(&rearguard, men, moves);
    bool is_allowed = enters && (comes_out || outlook.may_enter(man));
    const auto allow = [&](int /*slot*/) { is_allowed = true; };
    if (!enters && comes_out) outlook.for_each_exit(end, allow);
    if (!enters && !comes_out) outlook.for_each_end(man, end, allow);
    if (is_allowed) return moves;
  }
}

// Moves can be taken back, so a position that some lead to from home needs no more than those. The
// walk looks for the highest bound, where one that is too high would show. Returns how often the
// bound was the number of moves, after six or more.
template <class Table>
int walk_away_from_home() {
  int tight = 0;
  for (int seed = 0; seed < 24 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem = random_homecoming(random, seed % 8 == 0 ? 121 : 64);
    problem.rules.long_hops = false;
    SCOPED_TRACE(schema::to_json(problem).dump());
    const star::Scenario scenario(problem);
    const star::Race race(scenario, scenario.contenders()[0], true);
    EXPECT_TRUE(star::Trails::hold_in(race));
    budget::Control control(with_threads(1 + seed % 2));
    const Table table(race, control);
    for (int walk = 0; walk < 8; ++walk) {
      star::Position position = race.start();
      for (int moves = 1; moves <= 12; ++moves) {
        std::pair<int, std::uint64_t> highest{-1, 0};
        star::Ply chosen;
        position.for_each_ply(0, [&](star::Ply ply) {
          const std::pair rank{bound_after(table, position, ply), random.next()};
          if (rank > highest) std::tie(highest, chosen) = std::pair(rank, ply);
        });
        EXPECT_LE(highest.first, moves);
        tight += int{moves >= 6 && highest.first == moves};
        position.play(chosen);
        EXPECT_LT(bound_after(table, position, {chosen.to, chosen.from}), moves);
      }
    }
  }
  return tight;
}

// Each floor is about half of what such walks give.
TEST(StarTrails, NeverExceedTheMovesThatLeadAwayFromHome) {
  EXPECT_GT(walk_away_from_home<star::Trails>(), 100 * scale());
}
TEST(StarRearguard, NeverExceedsTheMovesThatLeadAwayFromHome) {
  EXPECT_GT(walk_away_from_home<star::Rearguard>(), 50 * scale());
}

/// The looser game, cell by cell: the fewest moves home for each set of men outside the goal.
class NaiveOuterGame {
 public:
  using Men = std::uint64_t;

  explicit NaiveOuterGame(const star::Race& race) : race_(&race), board_(&race.board()) {
    for (std::vector<Men> level{0}; !level.empty();) {
      for (const Men men : std::exchange(level, {})) {
        for (const star::Ply ply : plies(men)) {
          if (moves.emplace(after(men, ply), moves[men] + 1).second)
            level.push_back(after(men, ply));
        }
      }
    }
  }

  [[nodiscard]] Men after(Men men, star::Ply ply) const {
    for (const star::Cell cell : {ply.from, ply.to}) {
      if (cell != star::no_cell && !is_goal(cell)) men ^= Men{1} << cell;
    }
    return men;
  }

  [[nodiscard]] std::vector<star::Ply> plies(Men men) const {
    std::vector<star::Ply> found;
    const auto is_free = [&](star::Cell cell) {
      return cell != star::no_cell && !race_->is_wall(cell) && (men >> cell & 1) == 0;
    };
    for (int cell = 0; cell < board_->cell_count(); ++cell) {
      const auto from = static_cast<star::Cell>(cell);
      if (is_goal(from) ? std::popcount(men) == board_->men() : (men >> from & 1) == 0) continue;
      std::vector<star::Cell> chain{from};
      for (std::size_t head = 0; head < chain.size(); ++head) {
        for (int way = 0; way < board_->ways(); ++way) {
          const star::Cell near = board_->neighbour(chain[head], way);
          const star::Cell far = board_->neighbour(near, way);
          if (head == 0 && is_free(near)) found.push_back({from, near});
          if ((is_free(near) && !is_goal(near)) || !is_free(far) ||
              std::ranges::count(chain, far) > 0)
            continue;
          chain.push_back(far);
          found.push_back({from, far});
        }
      }
    }
    return found;
  }

  std::map<Men, int> moves{{0, 0}};

 private:
  [[nodiscard]] bool is_goal(star::Cell cell) const { return race_->army().in_goal[cell]; }

  const star::Race* race_;
  const star::Board* board_;
};

TEST(StarOuterGame, KeepsEveryQuickestMoveInEveryPosition) {
  for (int seed = 0, tried = 0; tried < 6 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem = random_homecoming(random, 49);
    problem.rules.long_hops = false;
    problem.rules.corners = star::Corners::open;
    const star::Scenario scenario(problem);
    const star::Board& board = scenario.board();
    const int room = board.cell_count() - board.players() * board.men();
    if (board.men() < 4 || room > (board.men() == 4 ? 28 : 17)) continue;
    ++tried;
    SCOPED_TRACE(schema::to_json(problem).dump());
    const star::Race race(scenario, scenario.contenders()[0], true);
    budget::Control control(with_threads(1));
    star::Tables tables(race);
    tables.catch_up(UINT32_MAX, control);
    const NaiveOuterGame naive(race);
    for (const auto& entry : naive.moves) {
      star::Planes men;
      numeric::for_each_bit(entry.first, 0, [&](int cell) { men.flip(board.slot(cell)); });
      const int moves = entry.second;
      const auto quickest = [&](const std::vector<star::Ply>& plies) {
        std::set<NaiveOuterGame::Men> next;
        for (const star::Ply ply : plies) {
          if (naive.moves.at(naive.after(entry.first, ply)) < moves)
            next.insert(naive.after(entry.first, ply));
        }
        return next;
      };
      std::vector<star::Ply> plies;
      tables.outer_moves->list(men, {men.count(), moves - men.count()}, &*tables.rearguard, plies);
      ASSERT_EQ(quickest(plies), quickest(naive.plies(entry.first)));
      ASSERT_TRUE(tables.trails->allow(men, moves));
    }
  }
}

// Brute force does not reach games in which many men come out of the goal or move within it.
TEST(StarOuterGame, CutsNoWayHomeThatTheCheckerFinds) {
  for (int seed = 0, tried = 0; tried < 40 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem = random_homecoming(random, 49);
    problem.rules.win = star::Win::all;  // Or the walk may fill a rival's goal, and end the game.
    const star::Board board(problem.rules);
    if (board.men() < 4) continue;
    star::Position position(board, *problem.position);
    const int made = random.between(4, 7);
    for (int move = 0; move < made; ++move) position.play(random_ply(position, 0, random));
    if (position.has_won(0)) continue;
    ++tried;
    problem.position = position.placement();
    SCOPED_TRACE(schema::to_json(problem).dump());
    const star::Scenario scenario(problem);
    const star::Race race(scenario, scenario.contenders()[0], true);
    budget::Control control(with_threads(1 + seed % 2));
    star::Tables tables(race);
    tables.catch_up(UINT32_MAX, control);
    star::Memo memo(star::MemoKey(race, race.start()).size, control);
    memo.reserve(1 << 14, control);
    int too_few = 0;
    while (!star::win_within(race, tables, too_few + 1, UINT64_MAX, memo, control).game)
      ASSERT_LT(++too_few, made);
    check::Watch watch;
    EXPECT_FALSE(check::has_win_within(problem, too_few, watch));
  }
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
