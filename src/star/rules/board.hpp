// The board and its rules as tables. Cells are numbered in reading order, and players in their
// order of play.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lattice/star.hpp"
#include "star/rules/planes.hpp"

namespace pegstar::star {

using Cell = std::uint16_t;
inline constexpr Cell no_cell = max_side * max_side;
inline constexpr int max_ways = 8;
inline constexpr int no_player = -1;

/// Has a place for `no_cell` too.
template <class T>
using PerCell = std::array<T, no_cell + 1>;
template <class T>
using PerWay = std::array<T, max_ways>;

/// A move by its two ends.
struct Ply {
  Cell from = no_cell;
  Cell to = no_cell;
  [[nodiscard]] bool is_pass() const { return from == no_cell; }
  friend bool operator==(const Ply&, const Ply&) = default;
};

struct Hop {
  Cell over = no_cell;
  Cell to = no_cell;
};

struct Army {
  Seat seat = 0;
  std::vector<Cell> base;  ///< In the order of their numbers.
  std::vector<Cell> goal;
  PerCell<bool> in_base{};
  PerCell<bool> in_goal{};
  PerCell<bool> may_stop{};  ///< At the end of a move.
  PerCell<bool> may_land{};  ///< Within a chain.

  Planes goal_slots;
  Planes stop_slots;
  /// The cells from which the rules allow a step, or a short hop, along each way.
  PerWay<Planes> steps_from{};
  PerWay<Planes> hops_from{};
};

class Board {
 public:
  /// The rules must be valid.
  explicit Board(const Rules& rules);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] int size() const { return rules_.size; }
  [[nodiscard]] int cell_count() const { return static_cast<int>(points_.size()); }
  [[nodiscard]] int players() const { return static_cast<int>(armies_.size()); }
  [[nodiscard]] int men() const { return static_cast<int>(armies_[0].base.size()); }
  [[nodiscard]] const Army& army(int player) const { return armies_[player]; }
  /// `players()` if nobody sits there.
  [[nodiscard]] int player_at(Seat seat) const;
  /// The player whose goal holds the cell, or `no_player`. No two goals share a cell.
  [[nodiscard]] int goal_owner(Cell cell) const { return goal_owners_[cell]; }

  [[nodiscard]] Point point(Cell cell) const { return points_[cell]; }
  /// `no_cell` off the board.
  [[nodiscard]] Cell cell_at(Point point) const;
  [[nodiscard]] Ply ends_of(const Move& move) const;
  [[nodiscard]] int type(Cell cell) const { return type_of(slots_[cell]); }
  [[nodiscard]] int distance(Cell from, Cell to) const {
    return star::distance(points_[from], points_[to], rules_.shape);
  }
  [[nodiscard]] Cell half_turn(Cell cell) const {
    return static_cast<Cell>(cell_count() - 1 - cell);
  }
  /// The image across the line from A to D. It need not keep a camp whose last row is not full.
  [[nodiscard]] Cell mirror(Cell cell) const;

  /// 6 or 8, in the order of `ways_of`.
  [[nodiscard]] int ways() const { return ways_; }
  /// `no_cell` off the board, and next to `no_cell`.
  [[nodiscard]] Cell neighbour(Cell cell, int way) const { return neighbours_[cell][way]; }

  [[nodiscard]] bool is_wide() const { return is_wide_; }
  [[nodiscard]] Slot slot(Cell cell) const { return slots_[cell]; }
  [[nodiscard]] Cell cell_in(int slot) const { return cells_[slot]; }

 private:
  bool try_layout();
  void add_army(Seat seat);

  Rules rules_;
  std::vector<Point> points_;
  std::vector<Army> armies_;
  int ways_;
  PerCell<PerWay<Cell>> neighbours_{};
  PerCell<int> goal_owners_{};
  bool is_wide_ = false;
  PerCell<Slot> slots_{};
  std::array<Cell, slot_count> cells_{};
};

}  // namespace pegstar::star
