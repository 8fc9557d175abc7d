// The search that learns from contradictions. Small problems are settled before it gets a turn, so
// here it is asked directly.
#include <gtest/gtest.h>

#include "brute_finish.hpp"
#include "check/recompute/star_wins.hpp"
#include "pegstar/replay.hpp"
#include "schema/json.hpp"
#include "star/finish/bounds/counting.hpp"
#include "star/finish/learning/chooser.hpp"
#include "star/finish/learning/encoding.hpp"
#include "star/finish/learning/inquiry.hpp"
#include "star/formulas/sat_query.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

using Narrow = star::PlaneSet<star::NarrowPlane>;

class StarInquiry : public testing::Test {
 protected:
  /// The fewest moves of a win, or `longest + 1`. The checker replays the win.
  int fewest_moves(const star::Problem& problem, int longest) {
    const star::Scenario scenario(problem);
    for (int length = 1; length <= longest; ++length) {
      budget::Control control(with_threads(++questions_ % 3 == 0 ? 3 : 1));
      for (const star::Contender& contender : scenario.contenders()) {
        const star::Race race(scenario, contender, false);
        const auto inquiry = star::Inquiry::of(race, length, questions_);
        star::Attempt attempt = inquiry->advance(control);
        for (; !attempt.is_settled; ++further_rounds_) attempt = inquiry->advance(control);
        if (!attempt.game) continue;
        const std::vector<Move> moves = scenario.moves_of(*attempt.game);
        EXPECT_EQ(std::ssize(moves), length);
        EXPECT_EQ(star::replay(problem, moves).outcome, Outcome::solved);
        passes_ += static_cast<int>(std::ranges::count(moves, Move{}));
        return length;
      }
    }
    return longest + 1;
  }

  static bool suits(const star::Problem& problem) {
    const star::Scenario scenario(problem);
    return scenario.standing().placed == 0 &&
           star::Inquiry::covers(star::Race(scenario, scenario.contenders().at(0), false));
  }

  /// Returns whether there is a win within reach.
  bool compare_with_brute_force(const star::Problem& problem, int longest) {
    SCOPED_TRACE(schema::to_json(problem).dump());
    const Truth truth = BruteFinish(problem).run(scale() > 1 ? 3'000 : 500);
    const int at_least = std::min(truth.at_least.value_or(longest + 1), longest + 1);
    const bool has_win = truth.is_exact && at_least <= longest;
    EXPECT_EQ(fewest_moves(problem, has_win ? longest : at_least - 1), at_least);
    return has_win;
  }

  int questions_ = 0;
  int further_rounds_ = 0;
  int passes_ = 0;
};

TEST_F(StarInquiry, AgreesWithBruteForce) {
  for (int draw = 0, wins = 0; wins < 64 * scale(); ++draw) {
    const int largest = std::array{2, 2, 2, 3, 3, 4, 9}[draw % 7];
    const star::Problem problem = random_finish(draw / 16 * 32 + draw % 16, largest, 3);
    if (suits(problem)) wins += int{compare_with_brute_force(problem, 8)};
  }
}

// The first to move has no step, and may have a hop.
TEST_F(StarInquiry, PassesOnlyWhenThereIsNoMove) {
  for (int seed = 0; passes_ < 6 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem{random_house_rules(random, 2)};
    const star::Board board(problem.rules);
    if (4 * board.players() * board.men() < board.cell_count()) continue;
    problem.first = board.army(0).seat;
    for (int tries = 0; tries < 20; ++tries) {
      const star::Position position = scattered_men(board, random, 8);
      bool has_step = false;
      position.for_each_ply(0, [&](star::Ply ply) {
        has_step |= !ply.is_pass() && board.distance(ply.from, ply.to) == 1;
      });
      problem.position = position.placement();
      if (!has_step && suits(problem)) compare_with_brute_force(problem, 4);
    }
  }
}

// Brute force does not reach games that take so much learning.
TEST_F(StarInquiry, AgreesWithTheFormulas) {
  for (int seed = 0; further_rounds_ < 30 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem{{.size = 3, .seats = {0, 3}, .goal_lock = seed % 4 == 3}};
    problem.first = problem.winner = 0;
    problem.position = scattered_men(star::Board(problem.rules), random, 5).placement();
    if (!suits(problem)) continue;
    SCOPED_TRACE(schema::to_json(problem).dump());
    const int too_few = (fewest_moves(problem, 11) | 1) - 2;
    if (too_few < 1) continue;
    const check::StarSetup setup(problem);
    budget::Control control({});
    star::SatQuery query(setup, {star::Question::Target::win, 0, too_few}, {}, control);
    EXPECT_EQ(query.settle(control), sat::Verdict::unsatisfiable);
  }
}

// The 256 cells leave no slot for a pass in the board's own planes.
TEST_F(StarInquiry, TakesTheFullHalmaBoard) {
  for (int seed = 0; seed < 4 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem{{.size = 16, .shape = star::Shape::halma, .long_hops = seed % 2 == 0}};
    problem.rules.seats = star::default_seats(2, star::Shape::halma);
    problem.first = problem.winner = 0;
    const star::Board board(problem.rules);
    std::vector<star::Cell> men = board.army(0).goal;
    men.insert(men.end(), board.army(1).goal.begin(), board.army(1).goal.end());
    star::Position position(board, men);
    for (const int player : {0, 1, 0, 1}) position.play(random_ply(position, player, random));
    problem.position = position.placement();
    if (!suits(problem)) continue;
    SCOPED_TRACE(schema::to_json(problem).dump());
    check::Watch watch;
    EXPECT_FALSE(check::has_win_within(problem, fewest_moves(problem, 3) - 1, watch));
  }
}

/// Chooses every literal of a clause to be false, which must end in a contradiction.
struct Denier {
  struct Confirmed {};

  bool choose() {
    for (const auto& [cells, fact] : clause->terms) {
      if (cells.meets(known->sure(fact))) throw Confirmed{};
      const Narrow left = cells & known->possible(fact);
      if (!left.any()) continue;
      known->choose_against(fact, Narrow::single(left.first()));
      return true;
    }
    return searcher != nullptr && searcher->choose();
  }
  void note(const auto& blamed) const {
    if (searcher == nullptr) throw Confirmed{};
    searcher->note(blamed);
  }

  star::learning::Knowledge<Narrow>* known;
  const star::learning::Learnt<Narrow>* clause;
  star::learning::Chooser<Narrow>* searcher;  ///< Makes the other choices, if any are allowed.
};

// A reason that leaves something out would refute games that exist, but rarely enough to pass the
// tests above. So a second solver, which does not count rungs, must confirm each clause.
class StarLessons : public StarInquiry {
 protected:
  static void confirm(int clauses, bool learner_counts) {
    using namespace star::learning;
    const budget::Control control({});
    for (int seed = 0, confirmed = 0; confirmed < clauses; ++seed) {
      numeric::Random random(seed);
      star::Problem problem{random_house_rules(random, seed % 2 == 0 ? 2 : 4)};
      problem.position = scattered_men(star::Board(problem.rules), random, 6).placement();
      if (!suits(problem)) continue;
      SCOPED_TRACE(schema::to_json(problem).dump());
      const star::Scenario scenario(problem);
      const star::Race race(scenario, scenario.contenders()[0], false);
      const star::RaceState& start = race.starts()[0];
      const int length =
          star::usable_moves(race, start, star::counted_moves(race, start) + seed % 7);
      const Grid<Narrow> grid(race.board());
      Solver<Narrow> learner;
      Solver<Narrow> sceptic;
      for (Solver<Narrow>* it : {&learner, &sceptic}) {
        Encoding<Narrow>(race, grid, *it).require_win(start, length);
        if (it == &sceptic || !learner_counts) it->count_on({});
      }
      Chooser<Narrow> chooser(race, start, grid, learner);
      Chooser<Narrow> searcher(race, start, grid, sceptic);
      learner.search(60, chooser, control);
      for (const Learnt<Narrow>& clause : learner.take_news()) {
        Denier denier{&sceptic.known(), &clause, learner_counts ? &searcher : nullptr};
        try {
          const Verdict verdict = sceptic.search(300, denier, control);
          ASSERT_NE(verdict, Verdict::found);
          if (verdict == Verdict::undecided) break;  // The later clauses may rest on this one.
        } catch (const Denier::Confirmed&) {
          sceptic.hear({clause});
        }
        ++confirmed;
      }
    }
  }
};

// Drawing conclusions needs no reasons.
TEST_F(StarLessons, FollowWithoutASearch) { confirm(1'500 * scale(), false); }
TEST_F(StarLessons, FromTheCountOfRungsHoldInASearch) { confirm(1'000 * scale(), true); }

TEST(HopGraph, ObstaclesAloneKeepChainsIn) {
  using Set = star::PlaneSet<star::WidePlane>;
  for (int seed = 0; seed < 300 * scale(); ++seed) {
    numeric::Random random(seed);
    const star::Board board(random_house_rules(random, 9));
    const star::learning::Grid<Set> grid(board);
    const auto some = [&](int one_in) {
      return grid.where([&](star::Cell) { return random.below(one_in) == 0; });
    };
    const Set rungs = some(random.between(2, 12));
    const Set empty = grid.cells() - (rungs & some(2));
    const Set ends = some(30);
    const star::learning::HopGraph<Set> graph(grid, rungs, empty);
    const Set met = graph.chains(ends, empty);
    const Set inside = ends | (met & empty);
    const auto [gaps, blocks] = graph.obstacles(inside, met);
    EXPECT_FALSE(gaps.meets(rungs) || blocks.meets(empty)) << seed;
    const star::learning::HopGraph<Set> loosest(grid, grid.cells() - gaps, grid.cells() - blocks);
    EXPECT_FALSE((loosest.hops(inside) - met).any()) << seed;
  }
}

}  // namespace
}  // namespace pegstar::test
