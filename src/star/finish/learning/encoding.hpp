// States as facts, rules and clauses that a race is won with exactly so many moves.
#pragma once

#include "star/finish/bounds/race.hpp"
#include "star/finish/learning/solver.hpp"

namespace pegstar::star::learning {

template <class Set>
class Encoding {
 public:
  Encoding(const Race& race, const Grid<Set>& grid, Solver<Set>& solver)
      : race_(&race), board_(&race.board()), grid_(&grid), solver_(&solver) {}

  /// Only once. Everybody must take every turn until the race ends.
  void require_win(const RaceState& start, int length) {
    const Position& position = start.position;
    for (int player = 0; player < board_->players(); ++player) {
      const Army& army = board_->army(player);
      goals_.push_back(grid_->where(army.in_goal));
      freedoms_.push_back({grid_->where(army.may_stop), grid_->where(army.may_land),
                           board_->rules().goal_lock ? goals_.back() : Set{}});
      men_.push_back(given(grid_->where([&](Cell cell) {
        return position.is_occupied(cell) && position.owner(cell) == player;
      })));
    }
    occupied_ = given(grid_->where([&](Cell cell) { return position.is_occupied(cell); }));
    const Set& goal = goals_[race_->winner()];
    const auto fillers = [&] {
      return race_->rivals_can_fill() ? occupied_ : men_[race_->winner()];
    };
    Fact filled = given_number((solver_->known().sure(fillers()) & goal).count());
    Fact left_in_order = given_number(start.progress.left);
    Fact filled_in_order = given_number(start.progress.filled);

    for (int number = 0; number < length; ++number) {
      const int player = (start.standing.to_move + number) % board_->players();
      const auto [from, to] = add_move(player);
      if (player == race_->winner() || race_->rivals_can_fill())
        filled = count_filled(filled, from, to);
      if (player == race_->winner()) {
        left_in_order = keep_order(race_->contender().leave, left_in_order, from);
        filled_in_order = keep_order(race_->contender().fill, filled_in_order, to);
      }
      if (number + 1 < length) forbid_wins(player);
    }

    solver_->count_on(grid_->cells() - goal);
    solver_->forbid(denial(fillers()), goal);
    solver_->add_clause({{goal, men_[race_->winner()]}});
    if (!race_->rivals_can_fill()) solver_->forbid(men_[race_->winner()], grid_->cells() - goal);
    solver_->add_clause({{number_set(board_->men()), filled}});
    solver_->add_clause({{number_set(std::ssize(race_->contender().leave.cells)), left_in_order}});
    solver_->add_clause({{number_set(std::ssize(race_->contender().fill.cells)), filled_in_order}});
  }

 private:
  Fact given(const Set& cells) {
    const Fact fact = solver_->add_fact(grid_->cells());
    solver_->forbid(fact, grid_->cells() - cells);
    solver_->forbid(denial(fact), cells);
    return fact;
  }

  // A number is a unique fact, with slots for its values.
  static Set number_set(int value) { return Set::single(static_cast<Slot>(value)); }
  static Set numbers_below(int end) { return {{(std::uint64_t{1} << end) - 1}}; }
  [[nodiscard]] Set numbers() const { return numbers_below(board_->men() + 1); }
  Fact given_number(int value) {
    const Fact number = solver_->add_fact(numbers(), true);
    solver_->forbid(denial(number), number_set(value));
    return number;
  }

  std::pair<Fact, Fact> add_move(int player) {
    const Freedom<Set>& freedom = freedoms_[player];
    const Set ends = grid_->ends();
    const Fact from = solver_->add_fact(ends, true);
    const Fact to = solver_->add_fact(ends, true);
    solver_->add_move(*grid_, freedom, {from, to, men_[player], occupied_during(from)});
    solver_->forbid(to, grid_->cells() - freedom.stops);
    solver_->add_clause({{ends - freedom.locked, from}, {freedom.locked, to}});
    men_[player] = after_move(men_[player], from, to);
    occupied_ = after_move(occupied_, from, to);
    // Implied: a cell is occupied if it holds a man of some army, and then of no other.
    for (const Fact men : men_) {
      solver_->add_rule(denial(men), occupied_);
      if (men != men_[player]) solver_->add_rule(denial(men), denial(men_[player]));
    }
    if (men_.size() == 2) solver_->add_rule(denial(occupied_), men_[0], men_[1]);
    return {from, to};
  }

  /// A chain keeps its type, so only a long hop can pass over its start.
  Fact occupied_during(Fact from) {
    if (!board_->rules().long_hops) return occupied_;
    const Fact during = solver_->add_fact(grid_->cells());
    solver_->add_rule(denial(during), occupied_);
    solver_->add_rule(denial(during), denial(from));
    solver_->add_rule(denial(occupied_), from, during);
    return during;
  }

  /// The fact leaves one end of the move and comes to the other. Nothing else changes.
  Fact after_move(Fact before, Fact from, Fact to) {
    const Fact after = solver_->add_fact(grid_->cells());
    solver_->add_rule(denial(from), before);
    solver_->add_rule(denial(from), denial(after));
    solver_->add_rule(denial(to), denial(before));
    solver_->add_rule(denial(to), after);
    solver_->add_rule(denial(before), from, after);
    solver_->add_rule(before, to, denial(after));
    return after;
  }

  // Implied: the number of filled goal cells rises only if the move ends in the goal, by one, and
  // falls if it starts there.
  Fact count_filled(Fact before, Fact from, Fact to) {
    const Fact after = solver_->add_fact(numbers(), true);
    const Set& goal = goals_[race_->winner()];
    const Term<Set> starts_outside{grid_->ends() - goal, from};
    const Term<Set> ends_inside{goal, to};
    for (int most = 0; most <= board_->men(); ++most) {
      const Term<Set> were_more{numbers() - numbers_below(most + 1), before};
      const auto at_most = [&](int limit) { return Term<Set>{numbers_below(limit + 1), after}; };
      solver_->add_clause({were_more, at_most(most + 1)});
      solver_->add_clause({were_more, starts_outside, at_most(most)});
      solver_->add_clause({were_more, ends_inside, at_most(most)});
      solver_->add_clause({were_more, starts_outside, ends_inside, at_most(most - 1)});
    }
    return after;
  }

  /// `before` and the result count the cells of the order that have been touched.
  Fact keep_order(const CellOrder& order, Fact before, Fact end) {
    if (order.cells.empty()) return before;
    const Fact after = solver_->add_fact(numbers(), true);
    const Set ends = grid_->ends();
    for (int done = 0; done <= std::ssize(order.cells); ++done) {
      const Term<Set> is_elsewhere{numbers() - number_set(done), before};
      Set allowed{};
      for (const int next : {done, done + 1}) {
        Set cells = grid_->where([&](Cell it) { return order.after_touching(it, done) == next; });
        if (next == done) cells |= grid_->pass();
        solver_->add_clause({is_elsewhere, {ends - cells, end}, {number_set(next), after}});
        allowed |= cells;
      }
      solver_->add_clause({is_elsewhere, {allowed, end}});
    }
    return after;
  }

  /// Nobody is home yet, or the race would have ended.
  void forbid_wins(int mover) {
    if (!race_->rivals_can_fill())
      return solver_->add_clause({{goals_[mover], denial(men_[mover])}});
    for (int player = 0; player < board_->players(); ++player) {
      goals_[player].for_each([&](Slot slot) {
        solver_->add_clause(
            {{goals_[player], denial(occupied_)}, {Set::single(slot), denial(men_[player])}});
      });
    }
  }

  const Race* race_;
  const Board* board_;
  const Grid<Set>* grid_;
  Solver<Set>* solver_;
  std::vector<Set> goals_;
  std::vector<Freedom<Set>> freedoms_;
  std::vector<Fact> men_;  ///< By player, after the moves so far.
  Fact occupied_ = no_fact;
};

}  // namespace pegstar::star::learning
