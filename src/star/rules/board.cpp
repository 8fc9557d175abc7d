#include "star/rules/board.hpp"

#include <algorithm>
#include <stdexcept>

#include "schema/star_rules.hpp"

namespace pegstar::star {

Board::Board(const Rules& rules)
    : rules_(rules),
      points_(cells_of(rules)),
      ways_(static_cast<int>(ways_of(rules.shape).size())) {
  std::ranges::sort(rules_.seats);
  for (PerWay<Cell>& around : neighbours_) around.fill(no_cell);
  for (int cell = 0; cell < cell_count(); ++cell) {
    const auto [row, column] = points_[cell];
    for (int way = 0; const auto [down, across] : ways_of(rules.shape))
      neighbours_[cell][way++] = cell_at({row + down, column + across});
  }
  is_wide_ = !try_layout();
  if (is_wide_ && !try_layout()) throw std::logic_error("a board does not fit its planes");
  goal_owners_.fill(no_player);
  for (const Seat seat : rules_.seats) add_army(seat);
}

bool Board::try_layout() {
  cells_.fill(no_cell);
  for (int cell = 0; cell < cell_count(); ++cell) {
    slots_[cell] = slot_of(points_[cell], rules_, is_wide_);
    if (cells_[slots_[cell]] != no_cell) return false;
    cells_[slots_[cell]] = static_cast<Cell>(cell);
  }
  return true;
}

void Board::add_army(Seat seat) {
  Army& army = armies_.emplace_back(Army{.seat = seat});
  for (const Point point : camp_of(seat, rules_)) {
    const Cell base = army.base.emplace_back(cell_at(point));
    const Cell goal = army.goal.emplace_back(half_turn(base));
    army.in_base[base] = army.in_goal[goal] = true;
    army.goal_slots.flip(slot(goal));
    goal_owners_[goal] = players() - 1;
  }
  std::fill_n(army.may_stop.begin(), cell_count(), true);
  army.may_land = army.may_stop;
  for (const Seat other : schema::seats_of(rules_.shape)) {
    if (rules_.corners == Corners::open || other == seat || other == opposite(seat)) continue;
    for (const Point point : corner_of(other, rules_)) army.may_stop[cell_at(point)] = false;
  }
  if (rules_.corners == Corners::closed) army.may_land = army.may_stop;
  for (int cell = 0; cell < cell_count(); ++cell) {
    if (army.may_stop[cell]) army.stop_slots.flip(slots_[cell]);
    const bool is_locked = rules_.goal_lock && army.in_goal[cell];
    for (int way = 0; way < ways_; ++way) {
      const Cell near = neighbours_[cell][way];
      if ((is_locked ? army.in_goal : army.may_stop)[near]) army.steps_from[way].flip(slots_[cell]);
      if (army.may_land[neighbour(near, way)]) army.hops_from[way].flip(slots_[cell]);
    }
  }
}

int Board::player_at(Seat seat) const {
  return static_cast<int>(std::ranges::find(armies_, seat, &Army::seat) - armies_.begin());
}

Cell Board::cell_at(Point point) const {
  const auto found = std::ranges::lower_bound(points_, point);
  if (found == points_.end() || *found != point) return no_cell;
  return static_cast<Cell>(found - points_.begin());
}

Ply Board::ends_of(const Move& move) const {
  return move.empty() ? Ply{} : Ply{cell_at(move.front()), cell_at(move.back())};
}

Cell Board::mirror(Cell cell) const {
  const auto [left, right] = skew_of(points_[cell], rules_);
  return cell_at(point_at({right, left}, rules_));
}

}  // namespace pegstar::star
