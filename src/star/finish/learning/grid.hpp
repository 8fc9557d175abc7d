// A board as sets of cells, with one slot that is no cell: a pass goes from there to there.
#pragma once

#include <algorithm>

#include "star/rules/board.hpp"
#include "star/rules/plane_set.hpp"

namespace pegstar::star::learning {

template <class Set>
class Grid {
 public:
  static constexpr bool is_wide = Set::slots == slot_count;

  explicit Grid(const Board& board) : board_(&board) {
    cells_in_.fill(no_cell);
    for (int cell = 0; cell < board.cell_count(); ++cell) {
      slots_[cell] = slot_of(board.point(cell), board.rules(), is_wide);
      cells_in_[slots_[cell]] = static_cast<Cell>(cell);
      cells_ |= only(cell);
    }
    pass_ = Set::single(std::ranges::find(cells_in_, no_cell) - cells_in_.begin());
    for (int way = 0; way < board.ways(); ++way) {
      const int hop = turns_of(way, board.ways(), is_wide).hop;
      const auto own = std::ranges::find(turns_, hop, &WayTurns::hop) - turns_.begin();
      step_from_[own] = where([&](Cell cell) { return board.neighbour(cell, way) != no_cell; });
    }
    // The lines of one way are as long as any.
    constexpr int along_a_side = 0;
    while (board.rules().long_hops && step<along_a_side>(cells_, 2 * farthest_rung_ + 2).any())
      ++farthest_rung_;
  }

  [[nodiscard]] const Set& cells() const { return cells_; }
  [[nodiscard]] const Set& pass() const { return pass_; }
  /// Where a move may start or end.
  [[nodiscard]] Set ends() const { return cells_ | pass_; }
  [[nodiscard]] Cell cell_in(Slot slot) const { return cells_in_[slot]; }
  [[nodiscard]] Set only(Cell cell) const { return Set::single(slots_[cell]); }
  template <class Holds>
  [[nodiscard]] Set where(Holds&& holds) const {
    Set cells{};
    for (int cell = 0; cell < board_->cell_count(); ++cell) {
      if (holds(static_cast<Cell>(cell))) cells |= only(cell);
    }
    return cells;
  }
  [[nodiscard]] Set where(const PerCell<bool>& holds) const {
    return where([&](Cell cell) { return holds[cell]; });
  }

  template <int way>
  [[nodiscard]] Set step(Set from, int times = 1) const {
    while (times-- > 0)
      from = (from & step_from_[way]).shifted(turns_[way].flips, turns_[way].step);
    return from;
  }
  [[nodiscard]] Set steps(const Set& from) const {
    Set to{};
    for_each_way<max_ways>([&](auto way) { to |= step<way>(from); });
    return to;
  }
  /// In steps from the start of a hop.
  [[nodiscard]] int farthest_rung() const { return farthest_rung_; }
  static constexpr int hop_turn(int way) { return turns_[way].hop; }
  static constexpr int opposite(int way) { return way ^ max_ways / 2; }

 private:
  /// Six ways are among the eight.
  static constexpr auto turns_ = way_turns<max_ways, is_wide>;

  const Board* board_;
  PerCell<Slot> slots_{};
  std::array<Cell, Set::slots> cells_in_{};
  Set cells_{};
  Set pass_{};
  PerWay<Set> step_from_{};
  int farthest_rung_ = 1;
};

}  // namespace pegstar::star::learning
