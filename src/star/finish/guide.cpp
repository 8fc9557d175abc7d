#include "star/finish/guide.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace pegstar::star {
namespace {

constexpr std::int16_t cost_of_a_move = 32;
constexpr std::int16_t out_of_reach = 48 * cost_of_a_move;
constexpr int whole_share = 16;
/// Longer hops are rare, and slow to rate.
constexpr int longest_rated_gap = 4;

/// The steps, in quarters, from a cell to the straight line between two others.
int quarters_off_line(const Board& board, Cell cell, Cell from, Cell to) {
  constexpr int parts = 16;
  const auto [row, column] = board.point(cell);
  const auto [one, other] = std::pair(board.point(from), board.point(to));
  int least = std::numeric_limits<int>::max();
  for (int part = 0; part <= parts; ++part) {
    const Point on_line{one.row * (parts - part) + other.row * part,
                        one.column * (parts - part) + other.column * part};
    least = std::min(least, distance({row * parts, column * parts}, on_line, board.rules().shape));
  }
  return least * 4 / parts;
}

}  // namespace

GuideWeights GuideWeights::sample(const Race& race, numeric::Random& random) {
  // The more helpers there are, the less a missing rung delays the winner.
  const bool has_helpers = !race.is_alone() && !race.plays_on();
  const int rung = !has_helpers ? 32 : 34 / race.board().players() + 3;
  GuideWeights weights{.missing_rung = random.between(rung * 2 / 3, rung * 4 / 3),
                       .distant_rung = has_helpers ? random.between(rung / 2, rung * 4 / 3) : 0,
                       .blocked_landing = random.between(14, 28),
                       .men_share = whole_share,
                       .open_cell_share = random.between(4, 15),
                       .misfit = random.between(5, 21),
                       .squatter = random.between(16, 48),
                       .step_to_go = random.between(2, 9),
                       .helper_offset = race.plays_on() ? 0 : random.between(3, 10),
                       .own_offset = random.between(0, 6)};
  if (race.rivals_can_fill() || race.surplus() > 0) {
    // Some men may stay out, and so should count for less.
    const int needed = race.rivals_can_fill() ? 1 : race.board().men() - race.surplus();
    const int share = whole_share * needed / race.board().men();
    weights.men_share = random.between(share, (share + whole_share) / 2);
    weights.nearest_share = whole_share - weights.men_share;
    weights.step_to_go = 1 + weights.step_to_go * weights.men_share / whole_share;
    weights.open_cell_share += 8;
  }
  if (race.rivals_can_fill()) weights.misfit = weights.squatter = 0;
  return weights;
}

void GuideWeights::press() {
  missing_rung += 8;
  step_to_go = 2 * step_to_go + 4;
  squatter *= 2;
}

Guide::Guide(const Race& race, int player, const GuideWeights& weights, const Position& position)
    : race_(&race),
      board_(&race.board()),
      army_(&board_->army(player)),
      player_(player),
      weights_(weights) {
  const PerCell<int> level = levels();
  outwards_ = make_sweep(level, 1);
  inwards_ = make_sweep(level, -1);
  const Cell tip = army_->goal[0];
  const int mouth = board_->distance(army_->goal.back(), tip);
  const Cell last =
      std::ranges::max(position.army(player), {}, [&](Cell man) { return level[man]; });
  for (int cell = 0; cell < board_->cell_count(); ++cell) {
    const int to_go = board_->distance(cell, tip);
    const int offset = quarters_off_line(*board_, cell, last, tip);
    own_cost_[cell] = whole_share * weights.step_to_go * level[cell];
    if (!army_->in_goal[cell]) own_cost_[cell] += whole_share * weights.own_offset * offset / 8;
    rival_cost_[cell] = whole_share * weights.helper_offset * offset / 8;
    // The deeper a squatter, the sooner it is shut in.
    if (army_->in_goal[cell])
      rival_cost_[cell] += whole_share * weights.squatter * (2 + mouth - to_go) / 2;
  }
}

/// In the goal, the steps to its tip. Outside, one more for each step or hop over a wall.
PerCell<int> Guide::levels() const {
  PerCell<int> level;
  level.fill(no_cell);
  std::vector<Cell> queue;
  int mouth = 0;
  for (const Cell cell : army_->goal) {
    mouth = std::max(mouth, level[cell] = board_->distance(cell, army_->goal[0]));
    if (!race_->is_wall(cell)) queue.push_back(cell);
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (int way = 0; way < board_->ways(); ++way) {
      Cell next = board_->neighbour(queue[head], way);
      if (next != no_cell && race_->is_wall(next)) next = board_->neighbour(next, way);
      if (next == no_cell || race_->is_wall(next) || level[next] != no_cell) continue;
      level[next] = std::max(mouth, level[queue[head]]) + 1;
      queue.push_back(next);
    }
  }
  return level;
}

// A sweep takes the levels in turn, each from one side and then from the other, and follows only
// the lines that lead to cells already taken.
Guide::Sweep Guide::make_sweep(const PerCell<int>& levels, int sign) const {
  const auto [tip, base] = std::pair(board_->point(army_->goal[0]), board_->point(army_->base[0]));
  const auto place = [&](Cell cell) {
    const auto [row, column] = board_->point(cell);
    return std::pair(sign * levels[cell],
                     row * (tip.column - base.column) - column * (tip.row - base.row));
  };
  const int longest = board_->rules().long_hops ? 2 * longest_rated_gap : 2;
  Sweep sweep;
  const auto add_lines = [&](Cell cell, bool is_return) {
    const auto is_taken = [&](Cell other) {
      if (other == no_cell || race_->is_wall(other)) return false;
      return is_return ? levels[other] == levels[cell] && place(cell) < place(other)
                       : place(other) < place(cell);
    };
    const std::size_t before = sweep.lines.size();
    for (int way = 0; way < board_->ways(); ++way) {
      std::vector<Cell> line{board_->neighbour(cell, way)};
      while (std::ssize(line) < longest && board_->neighbour(line.back(), way) != no_cell)
        line.push_back(board_->neighbour(line.back(), way));
      if (!is_taken(line[0]) && (line.size() < 2 || !is_taken(line[1]))) continue;
      sweep.lines.push_back({cell, static_cast<std::uint16_t>(line.size()), false});
      sweep.cells.insert(sweep.cells.end(), line.begin(), line.end());
    }
    if (sweep.lines.size() > before) sweep.lines.back().is_last = true;
  };
  std::vector<Cell> cells(board_->cell_count());
  std::iota(cells.begin(), cells.end(), 0);
  std::erase_if(cells, [&](Cell cell) { return race_->is_wall(cell); });
  std::ranges::stable_sort(cells, {}, place);
  for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
    for (; end < cells.size() && levels[cells[end]] == levels[cells[first]]; ++end)
      add_lines(cells[end], false);
    for (std::size_t i = end; i-- > first;) add_lines(cells[i], true);
  }
  return sweep;
}

void Guide::price_rungs(const Children& children, PerCell<Lanes>& prices) const {
  // The cells that helpers reach with no move, one and two.
  std::array<PerCell<Lanes>, 3> reached;  // NOLINT(*-member-init): set before it is read, and hot.
  for (int cell = 0; cell < board_->cell_count(); ++cell) {
    prices[cell] = ~children.occupied[cell] & all(weights_.missing_rung);
    reached[0][cell] = children.occupied[cell] & ~children.own[cell];
  }
  for (std::size_t moves = 1; moves < reached.size() && weights_.distant_rung > 0; ++moves) {
    PerCell<Lanes>& before = reached[moves - 1];
    before[no_cell] = Lanes{};
    for (int cell = 0; cell < board_->cell_count(); ++cell) {
      Lanes is_reached = before[cell];
      for (int way = 0; way < board_->ways(); ++way) {
        const Cell near = board_->neighbour(cell, way);
        is_reached |=
            before[near] | (children.occupied[near] & before[board_->neighbour(near, way)]);
      }
      reached[moves][cell] = is_reached;
      prices[cell] += ~(is_reached | children.occupied[cell]) & all(weights_.distant_rung);
    }
  }
}

/// Writes the cost of a path from each cell to the nearest source.
void Guide::spread(const Sweep& sweep, const Children& children, const PerCell<Lanes>& rung_prices,
                   const PerCell<Lanes>& sources, PerCell<Lanes>& costs) const {
  const auto lesser = [](Lanes left, Lanes right) { return left < right ? left : right; };
  const Lanes blocked_landing = all(weights_.blocked_landing);
  // NOLINTBEGIN(*-member-init): the cells that are read are set first, and this is hot.
  PerCell<Lanes> stepped;  // The cost for a man who has just stepped onto the cell,
  PerCell<Lanes> hopped;   // and for one who has just hopped onto it.
  // NOLINTEND(*-member-init)
  for (int cell = 0; cell < board_->cell_count(); ++cell)
    costs[cell] = stepped[cell] = hopped[cell] = all(out_of_reach) & ~sources[cell];

  const Cell* ahead = sweep.cells.data();
  Lanes by_step = all(out_of_reach);
  Lanes by_hop = all(out_of_reach);
  for (const auto [cell, length, is_last] : sweep.lines) {
    by_step = lesser(by_step, stepped[ahead[0]]);
    if (length > 1) by_hop = lesser(by_hop, hopped[ahead[1]] + rung_prices[ahead[0]]);
    Lanes in_the_way = children.occupied[ahead[0]] & blocked_landing;
    for (int end = 3; end < length; end += 2) {
      in_the_way += (children.occupied[ahead[end - 2]] & blocked_landing) +
                    (children.occupied[ahead[end - 1]] & blocked_landing);
      const Lanes rung = children.occupied[ahead[end / 2]];
      by_hop = lesser(by_hop, hopped[ahead[end]] + in_the_way - (rung & blocked_landing) +
                                  rung_prices[ahead[end / 2]]);
    }
    ahead += length;
    if (!is_last) continue;
    const Lanes blocked = children.occupied[cell] & blocked_landing;
    costs[cell] = lesser(costs[cell], lesser(by_hop, by_step) + cost_of_a_move);
    if (army_->may_stop[cell]) {
      stepped[cell] = lesser(stepped[cell], costs[cell] + blocked);
      by_hop = lesser(by_hop, costs[cell]);
    }
    if (army_->may_land[cell]) hopped[cell] = lesser(hopped[cell], by_hop + blocked);
    by_step = by_hop = all(out_of_reach);
  }
}

void Guide::add_path_costs(const Children& children, std::span<int> costs) const {
  // NOLINTBEGIN(*-member-init): as above.
  PerCell<Lanes> open;    // Goal cells that are still to be filled.
  PerCell<Lanes> coming;  // Men that could fill them.
  PerCell<Lanes> paths;
  PerCell<Lanes> rung_prices;
  // NOLINTEND(*-member-init)
  const bool any_man_fills = board_->rules().win == Win::full;
  const PerCell<Lanes>& fillers = race_->rivals_can_fill() ? children.occupied : children.own;
  Lanes is_in{};
  for (const Cell cell : army_->goal) is_in |= children.own[cell];
  for (int cell = 0; cell < board_->cell_count(); ++cell) {
    open[cell] = Lanes{};
    coming[cell] = fillers[cell];
  }
  for (const Cell cell : army_->goal) {
    open[cell] = any_man_fills ? ~children.occupied[cell] : ~children.own[cell];
    if (race_->rivals_can_fill()) open[cell] |= ~is_in;
    coming[cell] = Lanes{};
  }

  price_rungs(children, rung_prices);
  // Summed in quarters, the longest paths of the largest army still fit a lane.
  spread(inwards_, children, rung_prices, coming, paths);
  Lanes cells{};
  Lanes has_hole{};
  for (const Cell cell : army_->goal) {
    const Lanes is_counted = any_man_fills ? ~children.occupied[cell] : open[cell];
    has_hole |= is_counted;
    cells += (paths[cell] & is_counted) >> 2;
  }
  spread(outwards_, children, rung_prices, open, paths);
  Lanes men{};
  Lanes nearest = Lanes{} + out_of_reach;
  for (int cell = 0; cell < board_->cell_count(); ++cell) {
    const Lanes is_coming = coming[cell] & children.own[cell];
    men += (paths[cell] & is_coming) >> 2;
    nearest = (is_coming & (paths[cell] < nearest)) ? paths[cell] : nearest;
  }
  for (std::size_t lane = 0; lane < costs.size(); ++lane) {
    costs[lane] += 4 * weights_.open_cell_share * cells[lane];
    if (race_->rivals_can_fill() && is_in[lane] != 0) continue;
    // A goal that others have filled must be opened again.
    if (race_->rivals_can_fill() && has_hole[lane] == 0) costs[lane] += 2 * unit;
    costs[lane] += 4 * weights_.men_share * men[lane] + weights_.nearest_share * nearest[lane];
  }
}

int Guide::misfit_cost(const std::array<int, type_count>& excess) const {
  int misfits = 0;
  for (const int men : excess) misfits += std::max(0, -men);
  return misfits * whole_share * weights_.misfit;
}

void Guide::rate(const Position& position, int mover, std::span<const Ply> plies,
                 std::span<int> costs) const {
  Children children{};
  int placing = 0;
  std::array<int, type_count> excess{};
  for (const Cell cell : army_->goal) excess[board_->type(cell)] -= race_->is_wall(cell) ? 0 : 1;
  for (const Cell cell : position.men()) {
    children.occupied[cell] = ~Lanes{};
    if (position.owner(cell) == player_) {
      children.own[cell] = ~Lanes{};
      ++excess[board_->type(cell)];
    }
    placing += position.owner(cell) == player_ ? own_cost_[cell] : rival_cost_[cell];
  }
  const bool is_own = mover == player_;
  const PerCell<int>& cost_at = is_own ? own_cost_ : rival_cost_;
  for (std::size_t i = 0; i < plies.size(); ++i) {
    const auto [from, to] = plies[i];
    std::array<int, type_count> types = excess;
    if (is_own) {
      --types[board_->type(from)];
      ++types[board_->type(to)];
    }
    costs[i] = placing - cost_at[from] + cost_at[to] + misfit_cost(types);
  }
  for (std::size_t first = 0; first < plies.size(); first += lane_count) {
    const std::size_t count = std::min(lane_count, plies.size() - first);
    const auto toggle = [&] {
      for (std::size_t lane = 0; lane < count; ++lane) {
        for (const Cell cell : {plies[first + lane].from, plies[first + lane].to}) {
          children.occupied[cell][lane] ^= -1;
          if (is_own) children.own[cell][lane] ^= -1;
        }
      }
    };
    toggle();
    add_path_costs(children, costs.subspan(first, count));
    toggle();
  }
}

}  // namespace pegstar::star
