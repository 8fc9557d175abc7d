// Sweeps by rows against plain recursion, with rims of every width, on every instruction set.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "budget/reserve.hpp"
#include "naive_peg.hpp"
#include "peg/hints/values.hpp"
#include "peg/layers/row_choice.hpp"
#include "peg/layers/row_sums/layer_counter.hpp"
#include "peg/layers/row_sums/prospects.hpp"
#include "peg/layers/row_sums/self_reverse.hpp"
#include "peg/layers/row_sums/tally.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

using peg::rows::Keeping;
using peg::rows::Rim;
using peg::rows::RowSet;
using peg::rows::Tally;
using PegBits = numeric::Bits<1>;

/// A whole board, with a start that jumps taken back lead to. Often a symmetry keeps it.
peg::Problem symmetric_problem(numeric::Random& random) {
  const std::array boards{"english", "square4", "square5", "triangle5", "triangle6"};
  peg::Problem problem = problem_of(boards[random.below(boards.size())]);
  if (problem.board.lattice == peg::Lattice::square && random.below(4) == 0)
    problem.board.lattice = peg::Lattice::diagonal;
  const peg::Geometry geometry(problem.board);
  PegBits pegs = PegBits::single(random.below(2) == 0 ? geometry.size() / 2
                                                      : random.between(0, geometry.size() - 1));
  if (random.below(2) == 0) problem.goal = geometry.points(peg::pegs_of(pegs));
  for (int trial = 0; trial < 400 && pegs.count() < 8; ++trial) {
    const peg::Jump jump = geometry.jumps()[random.below(geometry.jumps().size())];
    if (peg::allows(peg::toggled(pegs, jump), jump)) pegs = peg::toggled(pegs, jump);
  }
  const PegBits doubled =
      pegs | peg::permuted(pegs, geometry.symmetries()[random.below(geometry.symmetries().size())]);
  problem.start = geometry.points(peg::pegs_of(doubled.count() <= 11 ? doubled : pegs));
  return problem;
}

class RowsCase {
 public:
  RowsCase(const peg::Problem& problem, std::uint64_t seed)
      : random_(seed),
        naive_(problem),
        geometry_(problem.board),
        puzzle_(peg::Puzzle<1>::of(geometry_, problem).within_class()),
        control_(with_threads(1 + seed % 3)) {}

  /// Returns false if the board's core is too large for a quick test.
  bool check() {
    const int most_free = geometry_.size() > 25 ? peg::rows::lane_bits : random_.between(2, 12);
    const auto rim_for = [&](const std::vector<peg::Permutation>& group) {
      return Rim::widest(geometry_, group, std::min(most_free, peg::rows::lane_bits));
    };
    const std::optional<Rim> rim = rim_for(puzzle_.start_symmetries());
    if (!rim || rim->core.size() > 21) return false;
    naive_.start();
    check_reachable(*rim);
    check_games(peg::rows::widened(*rim, {&geometry_, puzzle_.start}));
    if (puzzle_.goals.empty() || puzzle_.jump_count() < 1) return true;
    check_winning(*rim_for(puzzle_.symmetries()));
    check_sums(peg::rows::widened(*rim_for(puzzle_.symmetries()), puzzle_));
    return true;
  }

 private:
  [[nodiscard]] PegBits bits_of(const check::Pegs& pegs) const {
    return PegBits::of(geometry_.holes_at({pegs.begin(), pegs.end()}));
  }

  /// No row is packed, all are, or those that come after the first.
  Keeping any_keeping(bool is_passing) {
    const std::array<std::uint64_t, 3> choices{Keeping::unlimited, 0, 100'000};
    return {is_passing, choices[random_.below(choices.size())], random_.below(2) == 0};
  }

  void expect_sizes(Tally& tally, const Rim& rim, bool only_winning) {
    std::vector<std::uint64_t> counts(geometry_.size() + 1);
    std::vector<std::set<PegBits>> orbits(counts.size());
    for (const auto& [pegs, facts] : naive_.positions()) {
      if (only_winning && facts.solutions == 0) continue;
      PegBits least = bits_of(pegs);
      for (const auto& it : rim.group) least = std::min(least, peg::permuted(bits_of(pegs), it));
      ++counts[pegs.size()];
      orbits[pegs.size()].insert(least);
    }
    for (std::size_t pegs = 0; const peg::rows::Size size : tally.sizes()) {
      EXPECT_EQ(size.positions, counts[pegs]);
      EXPECT_EQ(size.up_to_symmetry, orbits[pegs++].size());
    }
  }

  void check_reachable(const Rim& rim) {
    RowSet set(rim, puzzle_.start, any_keeping(true), control_);
    Tally tally(set);
    set.find_reachable(tally.visitor());
    expect_sizes(tally, rim, false);
  }

  void check_games(const Rim& rim) {
    RowSet set(rim, puzzle_.start, any_keeping(false), control_);
    set.find_reachable();
    std::vector<numeric::BigInteger> expected;
    for (std::map<PegBits, std::uint64_t> layer{{puzzle_.start, 1}}; !layer.empty();) {
      expected.emplace_back();
      for (const auto& [pegs, paths] : std::exchange(layer, {})) {
        const peg::Jumps jumps = peg::legal_jumps(geometry_, pegs);
        if (jumps.empty()) expected.back() += paths;
        for (const peg::Jump jump : jumps) layer[peg::toggled(pegs, jump)] += paths;
      }
    }
    for (const auto count : counters)
      EXPECT_TRUE(count(set, 0, random_.between(1, 12)).by_length == expected);
  }

  void check_winning(const Rim& rim) {
    RowSet set(rim, puzzle_.start, any_keeping(false), control_);
    Tally tally(set);
    set.find_winning(puzzle_.goals, tally.visitor());
    expect_sizes(tally, rim, true);
    for (const auto& [pegs, facts] : naive_.positions())
      EXPECT_EQ(set.contains(bits_of(pegs)), facts.solutions > 0);
  }

  void check_sums(const Rim& rim) {
    RowSet set(rim, puzzle_.start, any_keeping(false), control_);
    set.find_winning(puzzle_.goals);
    for (const auto count : counters) {
      const auto solutions = count(set, puzzle_.goal_pegs, random_.between(1, 12)).by_length;
      EXPECT_TRUE((solutions.empty() ? 0 : solutions.back()) == naive_.start().solutions);
    }
    if (peg::rows::can_find_prospects(puzzle_)) check_prospects(rim);
  }

  void check_prospects(const Rim& rim) {
    RowSet set(rim, puzzle_.start, {.is_sparse = random_.below(2) == 0}, control_);
    set.find_winning(puzzle_.goals);
    // A bounded effort keeps to layers, which have a test of their own against plain recursion.
    const auto expected = peg::exact_values(puzzle_, control_, peg::any_effort - 1).value().jumps;
    const auto prospects = prospects_of_jumps(set, puzzle_).value();
    ASSERT_EQ(prospects.size(), expected.size());
    for (std::size_t i = 0; i < prospects.size(); ++i) {
      EXPECT_EQ(numeric::BigInteger(prospects[i].solutions).str(), expected[i].solutions);
      EXPECT_EQ(prospects[i].chance, expected[i].chance);
      EXPECT_TRUE(prospects[i].finishes == expected[i].finishes);
    }
  }

  static constexpr std::array counters{peg::rows::count_paths, peg::rows::count_paths_in_cut_words,
                                       peg::rows::count_paths_by_layers};

  numeric::Random random_;
  NaivePeg naive_;
  peg::Geometry geometry_;
  peg::Puzzle<1> puzzle_;
  budget::Control control_;
};

TEST(Rows, MatchPlainRecursionOnEveryInstructionSet) {
  std::uint64_t seed = 0;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int checked = 0; checked < 12 * scale() && !HasFailure(); ++seed) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + ", seed " + std::to_string(seed));
      numeric::Random random(seed, 1);
      const peg::Problem problem = seed % 2 == 0 ? symmetric_problem(random) : random_problem(seed);
      if (problem.board.holes.size() <= 33 && RowsCase(problem, seed).check()) ++checked;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Rows, ComplementsGiveTheWinningPositionsOfAPuzzleThatIsItsOwnReverse) {
  std::uint64_t winning = 0;
  for (const char* board : {"triangle5", "triangle6", "xxxx/xxxx/xxxx/xxxx/xxxx/xxx."}) {
    const peg::Geometry geometry(problem_of(board).board);
    numeric::Random random(geometry.size());
    for (int trial = 0; trial < 3 * scale(); ++trial) {
      const PegBits goal = PegBits::single(random.between(0, geometry.size() - 1));
      const peg::Puzzle<1> puzzle{&geometry, goal ^ PegBits::first(geometry.size()), {goal}};
      budget::Control control(with_threads(1 + trial % 2));
      const Rim rim = Rim::widest(geometry, puzzle.symmetries(), random.between(6, 9)).value();
      RowSet reachable(rim, puzzle.start,
                       {false, trial % 3 == 0 ? 0 : Keeping::unlimited, trial % 2 == 0}, control);
      RowSet from_both_ends(rim, puzzle.start, {}, control);
      Tally by_complements(reachable);
      Tally by_jumps(from_both_ends);
      reachable.find_reachable();
      visit_self_reverse(reachable, by_complements.visitor());
      from_both_ends.find_winning(puzzle.goals, by_jumps.visitor());
      EXPECT_TRUE(by_complements.sizes() == by_jumps.sizes());
      winning += by_jumps.sizes()[geometry.size() / 2].positions;
    }
  }
  EXPECT_GT(winning, 0U);
}

PegBits after_random_jumps(const peg::Geometry& geometry, PegBits pegs, int most_jumps,
                           numeric::Random& random) {
  for (int jump = 0; jump < most_jumps; ++jump) {
    const peg::Jumps legal = peg::legal_jumps(geometry, pegs);
    if (!legal.empty()) pegs = peg::toggled(pegs, legal[random.below(legal.size())]);
  }
  return pegs;
}

/// A vacancy on a board with large waves, and a goal that random jumps lead to.
peg::Puzzle<1> pattern_puzzle(const peg::Geometry& geometry, numeric::Random& random) {
  const PegBits start =
      PegBits::first(geometry.size()) ^ PegBits::single(random.between(0, geometry.size() - 1));
  const PegBits goal = after_random_jumps(geometry, start, random.between(16, 22), random);
  return {&geometry, start, {goal}, goal.count()};
}

TEST(Rows, ASieveKeepsEveryWinningPosition) {
  const peg::Geometry geometry(problem_of("#xxxx#/xxxxxx/xxxxxx/xxxxxx/#xxx.#").board);
  for (int seed = 0; seed < 4 * scale(); ++seed) {
    SCOPED_TRACE(seed);
    numeric::Random random(seed);
    peg::Puzzle<1> puzzle = pattern_puzzle(geometry, random);
    // With its mirror image for a second goal, the start may gain an image too.
    const peg::Permutation& mirror = geometry.symmetries()[seed % geometry.symmetries().size()];
    if (const PegBits image = peg::permuted(puzzle.goals[0], mirror); image != puzzle.goals[0])
      puzzle.goals.push_back(image);
    puzzle = puzzle.within_class();
    while (seed % 2 == 0 && puzzle.goals.size() == 1) {
      const PegBits other = after_random_jumps(geometry, puzzle.start, puzzle.jump_count(), random);
      if (other.count() == puzzle.goal_pegs && other != puzzle.goals[0])
        puzzle.goals.push_back(other);
    }
    const Rim rim =
        peg::rows::widened(Rim::widest(geometry, puzzle.symmetries(), 6).value(), puzzle);
    const auto sizes = [&](Keeping keeping) {
      budget::Control control(with_threads(1 + seed % 2));
      RowSet set(rim, puzzle.start, keeping, control);
      Tally tally(set);
      set.find_winning(puzzle.goals, tally.visitor());
      return tally.sizes();
    };
    const auto sifted = sizes({false, 0, seed % 3 == 0, 0});
    EXPECT_TRUE(sifted == sizes({}));
    EXPECT_GT(sifted[puzzle.goal_pegs].positions, 0U);
  }
}

TEST(Rows, AgreeWithBitmapsThatGiveUpTheirMiddleLayer) {
  const peg::Geometry geometry(problem_of("#xxxx#/xxxxxx/xxxxxx/xxxxxx/#xxx.#").board);
  for (int seed = 0; seed < 4 * scale(); ++seed) {
    SCOPED_TRACE(seed);
    numeric::Random random(seed, 2);
    const peg::Puzzle<1> puzzle = pattern_puzzle(geometry, random);
    budget::Control ample(with_threads(1));
    RowSet set(Rim::widest(geometry, puzzle.symmetries()).value(), puzzle.start, {}, ample);
    Tally tally(set);
    set.find_winning(puzzle.goals, tally.visitor());

    budget::Control little({.threads = 1, .memory = budget::with_reserve(2 << 20, 1)});
    peg::LayeredSearch<1> layered(puzzle, little);
    std::vector<peg::rows::Size> sizes(tally.sizes().size());
    layered.search.trace([&](int jumps, const peg::PositionSet<1>& layer) {
      sizes[puzzle.start.count() - jumps] = {layered.sweeper.count_all(layer), layer->size()};
    });
    EXPECT_TRUE(sizes == tally.sizes());
  }
}

TEST(Rows, EachWayOfSavingMemoryFitsWhereTheOneBeforeDoesNot) {
  const peg::Problem problem = problem_of("xxxxxx/xxxxxx/xx.xxx/xxxxxx/xxxxxx");
  const peg::Geometry geometry(problem.board);
  const PegBits goal =
      peg::Puzzle<1>::of(geometry, problem_of("xxxxxx/....../...x.x/..x.x./...x..")).start;
  const auto puzzle = peg::Puzzle<1>::of(geometry, problem);
  const auto fits = [&](Keeping keeping, std::uint64_t kilobytes) {
    budget::Control control({.threads = 1, .memory = budget::with_reserve(kilobytes << 10, 1)});
    return budget::until_limit([&] {
             RowSet(Rim::widest(geometry, {geometry.symmetries()[0]}).value(), puzzle.start,
                    keeping, control)
                 .find_winning({&goal, 1});
           }) == Limit::none;
  };
  EXPECT_FALSE(fits({}, 1600));
  EXPECT_TRUE(fits({.whole_bytes = 0}, 1600));
  EXPECT_FALSE(fits({.whole_bytes = 0}, 900));
  EXPECT_TRUE(fits({.whole_bytes = 0, .unsifted_bytes = 0}, 900));
}

TEST(Rows, AStoppedSweepKnowsWhichLevelsAreComplete) {
  const peg::Problem problem = problem_of("triangle6");
  const peg::Geometry geometry(problem.board);
  const auto puzzle = peg::Puzzle<1>::of(geometry, problem);
  const Rim rim = Rim::widest(geometry, puzzle.start_symmetries()).value();
  const auto sweep = [&](int chunks) {
    budget::Control control(with_threads(2));
    RowSet set(rim, puzzle.start, {.is_passing = true}, control);
    Tally tally(set);
    std::atomic<int> seen = 0;
    const Limit limit = budget::until_limit([&] {
      set.find_reachable([&](unsigned worker, const peg::rows::Chunk& chunk) {
        tally.visitor()(worker, chunk);
        if (++seen == chunks) control.stop();
      });
    });
    EXPECT_EQ(limit, chunks > 0 ? Limit::interrupt : Limit::none);
    return std::pair(tally.sizes(), set.most_pegs_missing());
  };
  const auto all = sweep(0).first;
  const auto [some, missing] = sweep(25);
  ASSERT_LT(missing + 1, puzzle.start.count());
  EXPECT_LT(some[missing / 2].positions, all[missing / 2].positions);
  for (int pegs = missing + 1; pegs <= geometry.size(); ++pegs)
    EXPECT_EQ(some[pegs].positions, all[pegs].positions);
}

}  // namespace
}  // namespace pegstar::test
