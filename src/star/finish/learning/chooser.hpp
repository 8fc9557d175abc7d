// The order of the choices. It changes how long the search takes, and never its answer.
//
// The winner's moves come first, in their order, while the helpers' stay open: most plans then fail
// for a rung that no helper could bring in time. Which goal cells those moves use is left for later
// too, so that one contradiction does for all of them. The helpers' moves follow in their order, as
// each leaves one fewer to bring the rungs that are lacking.
#pragma once

#include "numeric/random.hpp"
#include "star/finish/bounds/race.hpp"
#include "star/finish/learning/solver.hpp"

namespace pegstar::star::learning {

template <class Set>
class Chooser {
 public:
  Chooser(const Race& race, const RaceState& start, const Grid<Set>& grid, Solver<Set>& solver)
      : known_(&solver.known()),
        goal_(grid.where(race.army().in_goal)),
        outside_(grid.cells() - goal_),
        blames_(known_->facts() / 2) {
    for (int player = start.standing.to_move; const MoveRule<Set>& move : solver.moves()) {
      const auto& facts = move.facts();
      if (player++ % race.board().players() == race.winner())
        winners_ends_.insert(winners_ends_.end(), {{facts.from, 1}, {facts.to, -1}});
      for (const Fact end : {facts.from, facts.to}) {
        ends_.push_back(end);
        blames_[end / 2].resize(Set::slots);
      }
    }
    Set near = goal_;
    for (Set front = goal_; front.any(); near |= front) {
      (grid.cells() - near).for_each([&](Slot slot) { ++steps_out_[slot]; });
      front = grid.steps(front) - near;
    }
  }

  /// Each salt gives another order. A guided one finds games sooner, but is much like any other.
  void shuffle(std::uint64_t salt, bool is_guided) {
    salt_ = salt;
    points_a_step_ = is_guided ? 24 : 0;
  }

  bool choose() {
    for (const auto& [end, sign] : winners_ends_) {
      if (!known_->open(end).meets(outside_)) continue;
      const Slot slot = most_promising(end, sign);
      if (goal_.test(slot)) {
        known_->choose_against(end, known_->cells(end) - goal_);
      } else {
        known_->choose_against(denial(end), Set::single(slot));
      }
      return true;
    }
    return choose_first_open(outside_) || choose_first_open(goal_);
  }

  void note(std::span<const Term<Set>> blamed) {
    for (const auto& [cells, fact] : blamed) {
      std::vector<std::uint32_t>& counts = blames_[fact / 2];
      if (!counts.empty()) cells.for_each([&](Slot slot) { ++counts[slot]; });
    }
  }

 private:
  /// Moves that start far out and end close by, mostly. The noise halves in likelihood with each
  /// 16 points.
  [[nodiscard]] Slot most_promising(Fact end, int sign) const {
    std::pair<int, Slot> best{std::numeric_limits<int>::min(), 0};
    (known_->open(end) & (goal_ | outside_)).for_each([&](Slot slot) {
      const std::uint64_t bits = numeric::mix(salt_ + end * Set::slots + slot);
      const int noise = 16 * std::countr_zero(bits) + static_cast<int>(bits >> 60);
      best = std::max(best, {points_a_step_ * sign * steps_out_[slot] + noise, slot});
    });
    return best.second;
  }

  /// Puts the first end that is open on some of these cells where it has been blamed the most.
  bool choose_first_open(const Set& cells) {
    const auto end =
        std::ranges::find_if(ends_, [&](Fact it) { return known_->open(it).meets(cells); });
    if (end == ends_.end()) return false;
    std::pair<std::uint32_t, Slot> best{};
    (known_->open(*end) & (goal_ | outside_)).for_each([&](Slot slot) {
      best = std::max(best, {blames_[*end / 2][slot], slot});
    });
    known_->choose_against(denial(*end), Set::single(best.second));
    return true;
  }

  Knowledge<Set>* known_;
  Set goal_;
  Set outside_;
  std::array<int, Set::slots> steps_out_{};
  std::vector<Fact> ends_;
  /// With 1 where far from the goal is good, and -1 where it is bad.
  std::vector<std::pair<Fact, int>> winners_ends_;
  std::vector<std::vector<std::uint32_t>> blames_;  ///< For the ends: by fact and denial, and slot.
  std::uint64_t salt_ = 0;
  int points_a_step_ = 0;
};

}  // namespace pegstar::star::learning
