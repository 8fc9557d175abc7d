// The search from any position, and the checker's own, against brute force.
#include <gtest/gtest.h>

#include "brute_finish.hpp"
#include "check/recompute/star_wins.hpp"
#include "pegstar/replay.hpp"
#include "schema/json.hpp"
#include "star/finish/finish.hpp"
#include "star/finish/race_beam.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

void expect_truth(const star::Problem& problem, const Truth& truth, unsigned threads) {
  check::Watch watch;
  star::ShortestOptions options{.prove = true};
  if (!truth.is_exact) options.max_length = *truth.at_least - 1;
  budget::Control control(with_threads(threads));
  const star::Shortest found = star::find_finish(problem, options, control);
  if (!truth.at_least) {
    EXPECT_EQ(found.status, Status::impossible);
    EXPECT_FALSE(check::has_any_win(problem, watch));
    return;
  }
  EXPECT_FALSE(check::has_win_within(problem, *truth.at_least - 1, watch));
  if (!truth.is_exact) {
    EXPECT_EQ(found.status, Status::impossible);
    return;
  }
  EXPECT_TRUE(check::has_win_within(problem, *truth.at_least, watch));
  ASSERT_TRUE(found.optimal);
  EXPECT_EQ(std::ssize(*found.moves), *truth.at_least);
  EXPECT_EQ(star::replay(problem, *found.moves).outcome, Outcome::solved);

  // A beam that is lucky would hide an exact search that prunes too much.
  const star::Scenario scenario(problem);
  bool is_found = *truth.at_least == 0;
  for (const star::Contender& contender : scenario.contenders()) {
    const star::Race race(scenario, contender, problem.rivals_still);
    if (is_found || race.fate(race.starts()[0]) != star::Fate::open) continue;
    star::Memo memo(star::MemoKey(race, race.start()).size, control);
    memo.reserve(1 << 12, control);
    star::Tables tables(race);
    tables.catch_up(1 << 13, control);
    is_found =
        star::win_within(race, tables, *truth.at_least, UINT64_MAX, memo, control).game.has_value();
  }
  EXPECT_TRUE(is_found);
}

void expect_truths(int seeds, int largest, int most_men, std::size_t most_positions) {
  int exact = 0;
  for (int seed = 0; seed < seeds * scale(); ++seed) {
    const star::Problem problem = random_finish(seed, largest, most_men);
    SCOPED_TRACE(schema::to_json(problem).dump());
    const Truth truth = BruteFinish(problem).run(most_positions * (scale() > 1 ? 4 : 1));
    expect_truth(problem, truth, seed % 7 == 0 ? 3 : 1);
    exact += int{truth.is_exact};
  }
  EXPECT_GT(exact, seeds * scale() / 3);
}

TEST(StarFinish, AgreesWithBruteForceOnTinyBoards) { expect_truths(192, 2, 3, 500); }
TEST(StarFinish, AgreesWithBruteForceOnLargerBoards) { expect_truths(96, 4, 6, 500); }

// Few men on a wide board leave the ladder bound the most to do.
TEST(StarFinish, LaddersCutNoWayHomePastStillRivals) {
  for (int round = 0; round < 24 * scale(); ++round) {
    const int seed = round / 4 * 32 + 16 + round % 4 * 2 + int{round % 5 == 0};
    const star::Problem problem =
        random_finish(seed, round % 6 == 0 ? 9 : 3, round % 6 == 0 ? 2 : 3);
    SCOPED_TRACE(schema::to_json(problem).dump());
    expect_truth(problem, BruteFinish(problem).run(scale() > 1 ? 20'000 : 3'000), 1);
  }
}

TEST(StarFinish, FindsAGameFromTheStartOnEveryBoard) {
  for (const auto& [shape, size] :
       {std::pair(star::Shape::star, 4), {star::Shape::rhombus, 17}, {star::Shape::halma, 16}}) {
    for (const bool plays_on : {false, true}) {
      star::Problem problem{
          {.size = size, .shape = shape, .goal_lock = plays_on, .play_on = plays_on}};
      problem.rules.seats =
          star::default_seats(plays_on && shape != star::Shape::rhombus ? 3 : 2, shape);
      problem.first = problem.winner = 0;
      budget::Control control(with_threads(1));
      const star::Shortest found = star::find_finish(problem, {.max_length = 2000}, control);
      ASSERT_EQ(found.status, Status::solved);
      EXPECT_EQ(star::replay(problem, *found.moves).outcome, Outcome::solved);
    }
  }
}

}  // namespace
}  // namespace pegstar::test
