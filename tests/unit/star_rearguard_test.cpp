// The rearguard's table against its game, played cell by cell. Some of its moves so seldom decide a
// bound that no comparison with real games would miss them.
#include <gtest/gtest.h>

#include <set>

#include "homecoming.hpp"
#include "schema/json.hpp"
#include "star/finish/bounds/rearguard.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

class NaiveRearguard {
 public:
  using Cells = std::set<star::Cell>;
  static constexpr int most_ghosts = star::Rearguard::most_ghosts;

  explicit NaiveRearguard(const star::Race& race)
      : race_(&race), board_(&race.board()), home_(race.army().goal[0]) {
    won_.insert(state(0, home_, home_, home_));
  }

  [[nodiscard]] Cells where(auto&& holds) const {
    Cells cells;
    for (int number = 0; number < board_->cell_count(); ++number) {
      const auto cell = static_cast<star::Cell>(number);
      if (has_room(cell) && holds(cell)) cells.insert(cell);
    }
    return cells;
  }

  /// Calls `visit(ghosts, one, other)` for each row. One cell stands for all of the goal.
  void for_each_row(auto&& visit) const {
    for (int ghosts = 0; ghosts <= most_ghosts; ++ghosts) {
      const Cells men = where([&](auto it) { return !is_goal(it) || (it == home_ && !ghosts); });
      for (const star::Cell one : men) {
        for (const star::Cell other : men) {
          if (one < other || (one == other && one == home_)) visit(ghosts, one, other);
        }
      }
    }
  }

  [[nodiscard]] Cells thirds(int ghosts, star::Cell one, star::Cell other) const {
    return where([&](auto third) { return won_.contains(state(ghosts, one, other, third)); });
  }

  void add_move() {
    auto won = won_;
    for_each_row([&](int ghosts, star::Cell one, star::Cell other) {
      const Cells ends = thirds(ghosts, one, other);
      const Cells with_more = thirds(ghosts + 1, one, other);
      Cells heirs = thirds(ghosts - 1, one, other);
      std::erase_if(heirs, [&](auto cell) { return is_goal(cell); });
      if (ghosts == most_ghosts) heirs.insert(ends.begin(), ends.end());
      const Cells goal = where([&](auto cell) { return is_goal(cell); });
      const auto may_stand = [&](auto it) {
        return is_goal(it) ? !ghosts : it != one && it != other;
      };
      for (const star::Cell third : where(may_stand)) {
        if (heirs.contains(third) || with_more.contains(third) ||
            can_move(third, ends, {one, other}, ghosts, ends) ||
            (!heirs.empty() && can_move(third, goal, {one, other}, ghosts, heirs)))
          won.insert(state(ghosts, one, other, third));
      }
    });
    won_ = won;
  }

 private:
  using State = std::array<int, 4>;

  [[nodiscard]] bool is_goal(star::Cell cell) const { return race_->army().in_goal[cell]; }
  [[nodiscard]] bool has_room(star::Cell cell) const {
    return cell != star::no_cell && !race_->is_wall(cell);
  }
  [[nodiscard]] State state(int ghosts, auto... men) const {
    State sorted{ghosts, (is_goal(men) ? home_ : men)...};
    std::sort(sorted.begin() + 1, sorted.end());
    return sorted;
  }

  [[nodiscard]] bool can_move(star::Cell from, const Cells& ends, const Cells& men, int ghosts,
                              const Cells& haunts) const {
    const int a_ghost = board_->ways() == star::max_ways ? 2 : 1;
    std::vector<std::pair<star::Cell, int>> chain{{from, ghosts * a_ghost}};
    for (std::size_t head = 0; head < chain.size(); ++head) {
      const auto [cell, hops_over_ghosts] = chain[head];
      for (int way = 0; way < board_->ways(); ++way) {
        const star::Cell near = board_->neighbour(cell, way);
        const star::Cell far = board_->neighbour(near, way);
        if (head == 0 && ends.contains(near)) return true;
        if (!has_room(far)) continue;
        const bool is_rung = !has_room(near) || is_goal(near) || men.contains(near);
        if (!is_rung && (hops_over_ghosts == 0 || !haunts.contains(near))) continue;
        if (ends.contains(far)) return true;
        const std::pair next(far, hops_over_ghosts - int{!is_rung && ghosts < most_ghosts});
        if (std::ranges::count(chain, next) == 0) chain.push_back(next);
      }
    }
    return false;
  }

  const star::Race* race_;
  const star::Board* board_;
  star::Cell home_;
  std::set<State> won_;
};

TEST(StarRearguard, HoldsWhatItsGameGives) {
  for (int seed = 0; seed < 6 * scale(); ++seed) {
    numeric::Random random(seed);
    const bool is_large = scale() > 1 && seed % 7 == 0;
    star::Problem problem = random_homecoming(random, is_large ? 49 : 25);
    problem.rules.long_hops = false;
    problem.rules.corners = star::Corners::open;
    SCOPED_TRACE(schema::to_json(problem).dump());
    const star::Scenario scenario(problem);
    const star::Board& board = scenario.board();
    const star::Race race(scenario, scenario.contenders()[0], true);
    budget::Control control(with_threads(1));
    const star::Rearguard table(race, control);
    NaiveRearguard naive(race);
    for (int moves = 0; moves <= (is_large ? 24 : 10); ++moves, naive.add_move()) {
      naive.for_each_row([&](int ghosts, star::Cell one, star::Cell other) {
        const auto place = [&](star::Cell cell) { return table.places().of(board.slot(cell)); };
        const std::uint8_t* row = table.row(ghosts, place(one), place(other));
        const auto thirds = naive.where([&](star::Cell cell) { return row[place(cell)] <= moves; });
        ASSERT_EQ(thirds, naive.thirds(ghosts, one, other))
            << moves << " moves, " << ghosts << " ghosts";
      });
      ASSERT_FALSE(HasFailure());
    }
  }
}

}  // namespace
}  // namespace pegstar::test
