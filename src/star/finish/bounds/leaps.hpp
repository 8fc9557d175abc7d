// The steps and hops of the looser game of `Ladders`, on whole sets of cells. Each can be taken
// back, so the same functions lead towards the goal and away from it.
#pragma once

#include <vector>

#include "star/finish/bounds/race.hpp"
#include "star/rules/plane_set.hpp"

namespace pegstar::star {

/// A *leap* is a hop along one way, over a rung at one distance.
template <class Plane, int Ways>
class Leaps {
 public:
  using Set = PlaneSet<Plane>;
  static constexpr int ways = Ways;
  static constexpr int longest_gap = (max_side - 1) / 2;
  /// For each leap, the cells from which it can be made.
  using Open = std::array<Set, std::size_t{Ways} * longest_gap>;

  explicit Leaps(const Race& race) : board_(&race.board()) {
    for (int cell = 0; cell < board_->cell_count(); ++cell) {
      if (race.is_wall(cell)) {
        walls_ |= only(cell);
      } else if (race.army().may_land[cell]) {
        room_ |= only(cell);
      }
    }
    goal_ = Set::of(race.army().goal_slots) & room_;
    for (int gap = 1; gap <= (board_->rules().long_hops ? longest_gap : 1); ++gap) {
      for (int way = 0; way < Ways; ++way) add_leap(race, way, gap);
    }
    doorstep_ = steps(goal_);
  }

  [[nodiscard]] const Board& board() const { return *board_; }
  [[nodiscard]] const Set& walls() const { return walls_; }
  /// Where a man may land.
  [[nodiscard]] const Set& room() const { return room_; }
  [[nodiscard]] const Set& goal() const { return goal_; }
  /// A step from the goal.
  [[nodiscard]] const Set& doorstep() const { return doorstep_; }
  [[nodiscard]] const Set& around(Cell cell) const { return around_[cell]; }
  [[nodiscard]] Set only(Cell cell) const { return Set::single(board_->slot(cell)); }

  [[nodiscard]] Set steps(const Set& cells) const {
    Set next{};
    for_each_way<Ways>([&](auto way) {
      next |= (cells & step_from_[way]).shifted(turns_[way].flips, turns_[way].step);
    });
    return next & room_;
  }

  void open_over(const Set& rungs, Open& open) const {
    for_each_leap([&](std::size_t i, const WayTurns& turns) {
      open[i] = leaps_[i].from & rungs.unshifted(turns.flips, turns.step);
    });
  }
  /// Keeps the leaps that land on these cells.
  void narrow_to(const Set& free, Open& open) const {
    for_each_leap(
        [&](std::size_t i, const WayTurns& turns) { open[i] = open[i] & free.turned(-turns.hop); });
  }

  /// One hop, whether or not its rung is there.
  [[nodiscard]] Set hops(const Set& cells) const {
    Set next{};
    for_each_leap([&](std::size_t i, const WayTurns& turns) {
      next |= (cells & leaps_[i].from).turned(turns.hop);
    });
    return next;
  }
  [[nodiscard]] Set hops(const Set& cells, const Open& open) const {
    Set next{};
    for_each_leap(
        [&](std::size_t i, const WayTurns& turns) { next |= (cells & open[i]).turned(turns.hop); });
    return next;
  }
  /// The rungs, there or not, of the hops from one set into the other.
  [[nodiscard]] Set rungs_between(const Set& from, const Set& to) const {
    Set rungs{};
    for_each_leap([&](std::size_t i, const WayTurns& turns) {
      rungs |= (from & leaps_[i].from & to.turned(-turns.hop)).shifted(turns.flips, turns.step);
    });
    return rungs;
  }

  /// The cells, and all that chains reach from them.
  [[nodiscard]] Set chains(Set cells, const Open& open) const {
    for (Set before{}; (cells - before).any();) {
      before = cells;
      for_each_leap([&](std::size_t i, const WayTurns& turns) {
        cells |= (cells & open[i]).turned(turns.hop);
      });
    }
    return cells;
  }
  /// The same for one cell, which keeps to one plane.
  [[nodiscard]] Set chains_from(Slot slot, const Open& open) const {
    const int type = type_of(slot);
    Plane reached = Plane{1} << bit_of(slot);
    for (Plane before = 0; reached != before;) {
      before = reached;
      for_each_leap([&](std::size_t i, const WayTurns& turns) {
        reached |= rotated(reached & open[i].planes[type], turns.hop);
      });
    }
    return Set::in_plane(type, reached);
  }

 private:
  static constexpr auto turns_ = way_turns<Ways, sizeof(Plane) == sizeof(WidePlane)>;

  struct Leap {
    Set from{};      ///< Where the board and the walls allow it.
    WayTurns turns;  ///< With the way to the rung as the step.
  };

  [[nodiscard]] bool has_room(Cell cell) const {
    return cell != no_cell && room_.meets(only(cell));
  }

  void add_leap(const Race& race, int way, int gap) {
    Leap leap;
    const auto bit = [&](Cell cell) { return bit_of(board_->slot(cell)); };
    for (int from = 0; from < board_->cell_count(); ++from) {
      const Cell near = board_->neighbour(from, way);
      if (gap == 1 && near != no_cell) {
        step_from_[way] |= only(from);
        around_[from] |= only(near);
      }
      Cell rung = from;
      Cell to = from;
      bool is_clear = has_room(from);
      for (int ahead = 1; ahead <= 2 * gap && is_clear; ++ahead) {
        to = board_->neighbour(to, way);
        if (ahead == gap) rung = to;
        is_clear = to != no_cell && (ahead == gap || !race.is_wall(to));
      }
      if (!is_clear || !has_room(to)) continue;
      leap.from |= only(from);
      leap.turns.hop = bit(to) - bit(from);
      leap.turns.flips = board_->type(from) ^ board_->type(rung);
      leap.turns.step[board_->type(from)] = bit(rung) - bit(from);
    }
    if (gap == 1 || leap.from.any()) leaps_.push_back(leap);
  }

  /// Calls `visit(index, turns)`, with constants for the short ones, which come first.
  template <class Visit>
  [[gnu::always_inline]] void for_each_leap(Visit&& visit) const {
    for_each_way<Ways>([&](auto way) { visit(way, turns_[way]); });
    for (std::size_t i = Ways; i < leaps_.size(); ++i) visit(i, leaps_[i].turns);
  }

  const Board* board_;
  Set walls_{};
  Set room_{};
  Set goal_{};
  Set doorstep_{};
  PerWay<Set> step_from_{};
  PerCell<Set> around_{};
  std::vector<Leap> leaps_;
};

/// Returns `visit(leaps)`, for the leaps that suit the board's lattice and size.
template <class Visit>
auto with_leaps(const Race& race, Visit&& visit) {
  const auto with_plane = [&]<class Plane>(Plane) {
    if (race.board().ways() == max_ways) return visit(Leaps<Plane, max_ways>(race));
    return visit(Leaps<Plane, 6>(race));
  };
  return race.board().is_wide() ? with_plane(WidePlane{}) : with_plane(NarrowPlane{});
}

}  // namespace pegstar::star
