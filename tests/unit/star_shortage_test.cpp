// The count of the rungs that helpers must bring, against games that are known to win.
#include <gtest/gtest.h>

#include "homecoming.hpp"
#include "schema/json.hpp"
#include "star/finish/learning/encoding.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

using star::learning::Fact;
using Cells = star::PlaneSet<star::NarrowPlane>;

/// Walks back from a win. The winner's chains are long, and helpers take away their rungs, so that
/// the game has few moves to spare. Returns its plies, and leaves its start in the problem.
std::vector<star::Ply> plant_game(star::Problem& problem, int length, numeric::Random& random) {
  const star::Board board(problem.rules);
  star::Position position(board, *problem.position);
  std::vector<star::Ply> game;
  star::PerCell<bool> is_rung{};
  for (int player = 0; std::ssize(game) < length;
       player = (player + board.players() - 1) % board.players()) {
    std::pair<std::size_t, std::uint64_t> best{};
    star::Ply ply;
    position.for_each_ply(player, [&](star::Ply it) {
      const std::size_t worth = player == 0 ? position.route(it).size() : int{is_rung[it.from]};
      const std::pair rank{worth, random.next()};
      if (rank > best) std::tie(best, ply) = std::pair(rank, it);
    });
    const Move route = position.route(ply);
    for (std::size_t i = 1; i < route.size(); ++i) {
      is_rung[board.cell_at({(route[i - 1].row + route[i].row) / 2,
                             (route[i - 1].column + route[i].column) / 2})] = true;
    }
    position.play(ply);
    game.insert(game.begin(), {ply.to, ply.from});
    problem.first = board.army(player).seat;
  }
  problem.position = position.placement();
  problem.rivals_still = false;
  return game;
}

/// Chooses the ends of a game in a given order, but may stray from it at one of them.
struct Follower {
  bool choose() {
    for (const auto& [cell, end] : ends) {
      if (end == stray_at && std::exchange(stray_at, star::learning::no_fact) == end && stray(end))
        return true;
      if (!cell.meets(known->open(end))) continue;
      known->choose_against(star::learning::denial(end), cell);
      return true;
    }
    return false;
  }
  /// Puts the end on any cell, or rules out any other fact of one.
  [[nodiscard]] bool stray(Fact end) const {
    const Fact fact = random->below(4) == 0 ? random->between(0, known->facts() - 1)
                                            : star::learning::denial(end);
    std::vector<star::Slot> slots;
    known->open(fact).for_each([&](star::Slot slot) { slots.push_back(slot); });
    if (slots.empty()) return false;
    known->choose_against(fact, Cells::single(slots[random->below(slots.size())]));
    return true;
  }
  void note(const auto& /*blamed*/) { ++contradictions; }

  star::learning::Knowledge<Cells>* known;
  numeric::Random* random;
  std::vector<star::learning::Term<Cells>> ends;
  Fact stray_at = star::learning::no_fact;
  int contradictions = 0;
};

// A reason that leaves out where the search strayed would teach a clause that the game breaks.
TEST(StarShortage, TeachesNothingThatAWinningGameBreaks) {
  using namespace star::learning;
  const budget::Control control({});
  for (int seed = 0, learnt = 0; learnt < 6'000 * scale(); ++seed) {
    numeric::Random random(seed);
    star::Problem problem = random_homecoming(random, 121);
    const std::vector<star::Ply> game = plant_game(problem, random.between(7, 13), random);
    SCOPED_TRACE(schema::to_json(problem).dump());
    const star::Scenario scenario(problem);
    const star::Race race(scenario, scenario.contenders()[0], false);
    if (race.is_alone() || race.plays_on() || race.board().is_wide()) continue;
    star::RaceState state = race.starts()[0];
    const auto end = std::ranges::find_if(game, [&](star::Ply ply) {
      return race.fate(state) != star::Fate::open || ply.is_pass() ||
             race.play(state, ply) != star::Fate::open;
    });
    if (end != game.end() - 1 || race.fate(state) != star::Fate::won) continue;

    const Grid<Cells> grid(race.board());
    Solver<Cells> solver;
    Encoding<Cells>(race, grid, solver).require_win(race.starts()[0], std::ssize(game));
    Follower follower{&solver.known(), &random};
    for (std::size_t move = 0; move < game.size(); ++move) {
      const auto& facts = solver.moves()[move].facts();
      follower.ends.push_back({grid.only(game[move].from), facts.from});
      follower.ends.push_back({grid.only(game[move].to), facts.to});
    }
    for (int round = 0; round < 16; ++round) {
      for (std::size_t i = 1; i < follower.ends.size(); ++i)
        std::swap(follower.ends[i], follower.ends[random.below(i + 1)]);
      const bool strays = round % 4 != 3;
      if (strays) follower.stray_at = follower.ends[random.below(3)].fact;
      const Verdict verdict = solver.search(4, follower, control);
      const int contradictions = std::exchange(follower.contradictions, 0);
      learnt += contradictions;
      if (strays) continue;
      ASSERT_TRUE(verdict == Verdict::found && contradictions == 0);
      for (const auto& [cell, fact] : follower.ends)
        ASSERT_TRUE(cell.meets(solver.known().sure(fact)));
    }
  }
}

}  // namespace
}  // namespace pegstar::test
