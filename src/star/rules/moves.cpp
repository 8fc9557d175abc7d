#include "star/rules/moves.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace pegstar::star {
namespace {

/// Where a long hop from `from` along a way lands a man that set out from `origin`; or `no_cell`.
Cell long_landing(const Board& board, const Army& army, const Planes& occupied, Cell origin,
                  Cell from, int way) {
  const auto is_empty = [&](Cell cell) {
    return cell == origin || (cell != no_cell && !occupied.test(board.slot(cell)));
  };
  int gap = 1;
  Cell cell = board.neighbour(from, way);
  for (; is_empty(cell); ++gap) cell = board.neighbour(cell, way);
  for (; gap > 0; --gap) {
    cell = board.neighbour(cell, way);
    if (!is_empty(cell)) return no_cell;
  }
  return army.may_land[cell] ? cell : no_cell;
}

/// The ways along which a short hop is open. All are tested before any is followed, which leaves
/// few branches to predict.
unsigned short_hops_from(const Board& board, const Army& army, const Planes& occupied, Cell from) {
  unsigned ways = 0;
  for (int way = 0; way < board.ways(); ++way) {
    const Cell over = board.neighbour(from, way);
    const Cell to = board.neighbour(over, way);
    ways |= (unsigned{army.may_land[to]} & unsigned{occupied.test(board.slot(over))} &
             unsigned{!occupied.test(board.slot(to))})
            << way;
  }
  return ways;
}

/// Calls `visit(from, to)` for the hop that first reaches each cell, breadth first.
template <class Visit>
void walk_chains(const Board& board, const Army& army, const Planes& occupied, Cell origin,
                 Visit&& visit) {
  Planes seen = Planes::single(board.slot(origin));
  PerCell<Cell> queue;  // NOLINT(*-member-init): written before it is read, and hot.
  queue[0] = origin;
  for (int head = 0, tail = 1; head < tail; ++head) {
    const Cell from = queue[head];
    const bool is_long = board.rules().long_hops;
    const unsigned ways =
        is_long ? (1U << board.ways()) - 1 : short_hops_from(board, army, occupied, from);
    numeric::for_each_bit(ways, 0, [&](int way) {
      const Cell to = is_long ? long_landing(board, army, occupied, origin, from, way)
                              : board.neighbour(board.neighbour(from, way), way);
      if (to == no_cell || seen.test(board.slot(to))) return;
      seen.flip(board.slot(to));
      queue[tail++] = to;
      visit(from, to);
    });
  }
}

/// The steps and short hops that one army has in one position, for all cells at once.
template <class Plane, int Ways>
class Openings {
 public:
  // NOLINTNEXTLINE(*-member-init): the loops write every element.
  Openings(const Board& board, int player, const Planes& occupied)
      : board_(&board), army_(&board.army(player)), occupied_(&occupied) {
#pragma GCC unroll 8
    for (int way = 0; way < Ways; ++way) {
      const WayTurns turns = turns_[way];
#pragma GCC unroll 4
      for (int type = 0; type < type_count; ++type) {
        const Plane near =
            rotated(plane_of<Plane>(occupied, type ^ turns.flips), -turns.step[type]);
        const Plane far = rotated(plane_of<Plane>(occupied, type), -turns.hop);
        steps_[type][way] = plane_of<Plane>(army_->steps_from[way], type) & ~near;
        hops_[type][way] = plane_of<Plane>(army_->hops_from[way], type) & near & ~far;
      }
    }
  }

  [[nodiscard]] Reach reach(Cell from) const {
    const int bit = bit_of(board_->slot(from));
    unsigned steps = 0;
    for (int way = Ways - 1; way >= 0; --way)
      steps = 2 * steps + static_cast<unsigned>(steps_[board_->type(from)][way] >> bit & 1);
    const WidePlane ends = chain_ends(from);
    return {{static_cast<std::uint64_t>(ends), static_cast<std::uint64_t>(ends >> 64)}, steps};
  }

  [[nodiscard]] int count(std::span<const Cell> men) const {
    int total = 0;
    for (const Cell from : men) {
      const int bit = bit_of(board_->slot(from));
      for (const Plane open : steps_[board_->type(from)])
        total += static_cast<int>(open >> bit & 1);
      total += ones(chain_ends(from));
    }
    return total;
  }

 private:
  static constexpr auto turns_ = way_turns<Ways, sizeof(Plane) == sizeof(WidePlane)>;

  [[nodiscard]] Plane chain_ends(Cell from) const {
    const int type = board_->type(from);
    const bool is_locked = board_->rules().goal_lock && army_->in_goal[from];
    return plane_of<Plane>(is_locked ? army_->goal_slots : army_->stop_slots, type) &
           (board_->rules().long_hops ? long_chains(from)
                                      : chains(type, bit_of(board_->slot(from))));
  }

  // The man is left standing on its origin. That loses nothing: a chain keeps its type, so no short
  // hop passes over the origin, and coming back to it opens no new cell.
  [[nodiscard]] Plane chains(int type, int bit) const {
    Plane reached = 0;
    for (Plane front = Plane{1} << bit; front != 0; reached |= front) {
      Plane next = 0;
#pragma GCC unroll 8
      for (int way = 0; way < Ways; ++way)
        next |= rotated(front & hops_[type][way], turns_[way].hop);
      front = next & ~reached;
    }
    return reached;
  }

  // A long hop can pass over the origin, so what is open depends on the man.
  [[nodiscard, gnu::noinline]] Plane long_chains(Cell from) const {
    Plane reached = 0;
    walk_chains(*board_, *army_, *occupied_, from,
                [&](Cell, Cell to) { reached |= Plane{1} << bit_of(board_->slot(to)); });
    return reached;
  }

  const Board* board_;
  const Army* army_;
  const Planes* occupied_;
  std::array<std::array<Plane, Ways>, type_count> steps_;
  std::array<std::array<Plane, Ways>, type_count> hops_;
};

/// Calls `use(openings)`, in the form for the board's width and lattice.
template <class Use>
auto with_openings(const Board& board, int player, const Planes& occupied, Use&& use) {
  if (board.ways() == max_ways) {
    return board.is_wide() ? use(Openings<WidePlane, max_ways>(board, player, occupied))
                           : use(Openings<NarrowPlane, max_ways>(board, player, occupied));
  }
  return board.is_wide() ? use(Openings<WidePlane, 6>(board, player, occupied))
                         : use(Openings<NarrowPlane, 6>(board, player, occupied));
}

/// The first ways to each of a man's landings, as a tree whose branches are in the order of their
/// cells.
class RouteTree {
 public:
  // NOLINTNEXTLINE(*-member-init): a cell's links are written when it joins, and this is hot.
  RouteTree(const Board& board, Cell origin) : board_(&board) { first_[origin] = no_cell; }

  void add(Cell from, Cell to) {
    Cell* link = &first_[from];
    while (*link < to) link = &next_[*link];
    first_[to] = no_cell;
    next_[to] = std::exchange(*link, to);
  }

  void visit_from(Cell cell, std::size_t depth, const PerCell<bool>& may_end,
                  const RouteVisitor& visit) {
    std::construct_at(&path_.points[depth], board_->point(cell));
    if (depth > 0 && may_end[cell]) visit({path_.points.data(), depth + 1});
    for (Cell to = first_[cell]; to != no_cell; to = next_[to])
      visit_from(to, depth + 1, may_end, visit);
  }

 private:
  /// A union, so that it is not cleared for each man. A chain stays within one plane.
  union Path {
    Path() {}  // NOLINT(*-member-init,*-use-equals-default)
    std::array<Point, 8 * sizeof(WidePlane)> points;
  };

  const Board* board_;
  PerCell<Cell> first_;
  PerCell<Cell> next_;
  Path path_;
};

}  // namespace

void find_reaches(const Board& board, int player, std::span<const Cell> men, const Planes& occupied,
                  Reach* reaches) {
  with_openings(board, player, occupied, [&](const auto& openings) {
    for (const Cell from : men) *reaches++ = openings.reach(from);
  });
}

int count_moves(const Board& board, int player, std::span<const Cell> men, const Planes& occupied) {
  return with_openings(board, player, occupied,
                       [&](const auto& openings) { return openings.count(men); });
}

Move route(const Board& board, int player, Ply ply, const Planes& occupied) {
  if (ply.is_pass()) return {};
  if (board.type(ply.from) != board.type(ply.to))
    return {board.point(ply.from), board.point(ply.to)};
  PerCell<Cell> previous{};
  walk_chains(board, board.army(player), occupied, ply.from,
              [&](Cell from, Cell to) { previous[to] = from; });
  Move move{board.point(ply.to)};
  for (Cell cell = ply.to; cell != ply.from;) move.push_back(board.point(cell = previous[cell]));
  std::ranges::reverse(move);
  return move;
}

void for_each_route(const Board& board, int player, std::span<const Cell> men,
                    const Planes& occupied, const RouteVisitor& visit) {
  std::array<Cell, max_men> cells{};
  const std::span sorted(cells.data(), men.size());
  std::ranges::copy(men, sorted.begin());
  std::ranges::sort(sorted);
  std::array<Reach, max_men> reaches;  // NOLINT(*-member-init): written before it is read, and hot.
  find_reaches(board, player, sorted, occupied, reaches.data());
  const Army& army = board.army(player);
  bool can_move = false;
  for (std::size_t man = 0; man < sorted.size(); ++man) {
    const Cell from = sorted[man];
    const auto& [hops, steps] = reaches[man];
    RouteTree tree(board, from);
    numeric::for_each_bit(steps, 0, [&](int way) { tree.add(from, board.neighbour(from, way)); });
    const bool can_hop = (hops[0] | hops[1]) != 0;
    if (can_hop)
      walk_chains(board, army, occupied, from, [&](Cell at, Cell to) { tree.add(at, to); });
    const bool is_locked = board.rules().goal_lock && army.in_goal[from];
    tree.visit_from(from, 0, is_locked ? army.in_goal : army.may_stop, visit);
    can_move = can_move || can_hop || steps != 0;
  }
  if (!can_move) visit({});
}

}  // namespace pegstar::star
