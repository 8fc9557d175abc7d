#include "star/finish/bounds/trails.hpp"

#include <algorithm>
#include <bit>

#include "budget/parallel.hpp"

namespace pegstar::star {
namespace {

using TrailLanes = std::uint8_t __attribute__((vector_size(16)));
constexpr std::size_t places_a_vector = sizeof(TrailLanes);
/// Four of these fit a byte.
constexpr std::uint8_t longest_trail = 63;

TrailLanes lesser(TrailLanes one, TrailLanes other) { return one < other ? one : other; }

std::uint8_t cost_at(std::span<const TrailLanes> costs, std::size_t place) {
  return costs[place / places_a_vector][place % places_a_vector];
}

/// Lowers each of `costs` to that of a path, plus what it takes to reach the path.
void lower_by(std::span<const TrailLanes> paths, std::uint8_t first, std::span<TrailLanes> costs) {
  if (first >= longest_trail) return;
  for (std::size_t i = 0; i < costs.size(); ++i) costs[i] = lesser(costs[i], paths[i] + first);
}

/// The cells that a man on `start` may lead to.
std::vector<Cell> leads_from(const Race& race, Cell start) {
  const Board& board = race.board();
  const auto is_free = [&](Cell cell) { return cell != no_cell && !race.is_wall(cell); };
  std::vector<Cell> chain{start};
  std::vector<Cell> leads;
  for (std::size_t head = 0; head < chain.size(); ++head) {
    for (int way = 0; way < board.ways(); ++way) {
      const Cell near = board.neighbour(chain[head], way);
      const Cell far = board.neighbour(near, way);
      if (is_free(near)) {
        if (head == 0 || is_free(far)) leads.push_back(near);
      } else if (is_free(far) && std::ranges::count(chain, far) == 0) {
        chain.push_back(far);
        leads.push_back(far);
      }
    }
  }
  return leads;
}

}  // namespace

std::uint64_t Trails::effort_for(const Race& race) {
  const std::uint64_t cells = race.board().cell_count();
  return cells * cells * cells * cells / 40'000;
}

Trails::Table::Table(std::size_t rows, std::size_t places, budget::MemoryMeter* meter)
    : width_((places + places_a_vector - 1) / places_a_vector), lanes_(rows * width_, meter) {
  std::fill_n(lanes_.data(), lanes_.size(), Lanes{} + longest_trail);
}

// Three men join the goal by a tree in which two of them meet first, perhaps only in the goal.
Trails::Trails(const Race& race, budget::Control& control)
    : places_(race),
      forks_(places_.pairs(), count_, control.memory()),
      trees_(places_.pairs(), count_, control.memory()) {
  Table to_each(count_, count_, control.memory());
  Table from_each(count_, count_, control.memory());
  find_paths(race, to_each, from_each);
  for (Place place = 0; place < count_; ++place) alone_.push_back(cost_at(from_each[0], place));

  Table twos(count_, count_, control.memory());
  for (Place one = 0; one < count_; ++one) {
    for (Place fork = 0; fork < count_; ++fork)
      lower_by(from_each[fork], alone_[fork] + cost_at(to_each[one], fork), twos[one]);
  }
  budget::parallel_for(control, count_, [&](unsigned, Place one) {
    for (Place other = 0; other <= one; ++other) {
      const Costs forks = forks_[Places::pair_of(one, other)];
      const auto path = [&](Place from, Place to) { return cost_at(to_each[from], to); };
      for (Place fork = 0; fork < count_; ++fork)
        lower_by(to_each[fork], path(one, fork) + path(other, fork), forks);
      // The third man's path ends on the stem of the two, or on the path of either.
      for (Place fork = 0; fork < count_; ++fork) {
        const int rest = std::min({alone_[fork] + cost_at(forks, fork),
                                   cost_at(twos[one], fork) + path(other, fork),
                                   cost_at(twos[other], fork) + path(one, fork)});
        lower_by(from_each[fork], rest, trees_[Places::pair_of(one, other)]);
      }
    }
  });
}

/// A path counts its first cell and not its last. The rows of `to_each` are by its first.
void Trails::find_paths(const Race& race, Table& to_each, Table& from_each) const {
  const Board& board = race.board();
  const auto set = [](Costs costs, Place place, std::uint8_t cost) {
    costs[place / places_a_vector][place % places_a_vector] = cost;
  };
  for (int cell = 0; cell < board.cell_count(); ++cell) {
    const Place from = places_.of(board.slot(cell));
    if (from == 0) continue;
    for (const Cell to : leads_from(race, cell)) set(to_each[from], places_.of(board.slot(to)), 1);
  }
  for (Place place = 0; place < count_; ++place) set(to_each[place], place, 0);
  for (Place middle = 0; middle < count_; ++middle) {
    for (Place from = 0; from < count_; ++from)
      lower_by(to_each[middle], cost_at(to_each[from], middle), to_each[from]);
  }
  for (Place from = 0; from < count_; ++from) {
    for (Place to = 0; to < count_; ++to) set(from_each[to], from, cost_at(to_each[from], to));
  }
}

// Of more than four men, the three farthest are tried with each of the others.
bool Trails::allow(const Planes& men, int moves) const {
  std::array<Place, 4> farthest{};
  std::array<Place, max_men> others;  // NOLINT(*-member-init): written before it is read, and hot.
  std::size_t count = 0;
  int total = 0;
  men.for_each([&](int slot) {
    Place place = places_.of(slot);
    total += alone_[place];
    for (Place& far : std::span(farthest).first<3>()) {
      if (alone_[place] > alone_[far]) std::swap(place, far);
    }
    if (place != 0) others[count++] = place;
  });
  if (total <= moves) return true;
  const int three = cost_at(trees_[Places::pair_of(farthest[0], farthest[1])], farthest[2]);
  return three <= moves && std::ranges::all_of(std::span(others).first(count), [&](Place place) {
           farthest[3] = place;
           return three + alone_[place] <= moves || allow_four(farthest, moves);
         });
}

// Some two of the men meet before either meets another.
bool Trails::allow_four(const std::array<Place, 4>& men, int moves) const {
  Lanes least = Lanes{} + longest_trail;
  for (const auto [first, second, third] : {std::array{1, 2, 3}, {2, 1, 3}, {3, 1, 2}}) {
    const std::size_t one = Places::pair_of(men[0], men[first]);
    const std::size_t other = Places::pair_of(men[second], men[third]);
    for (std::size_t i = 0; i < forks_[one].size(); ++i) {
      least = lesser(least,
                     lesser(forks_[one][i] + trees_[other][i], forks_[other][i] + trees_[one][i]));
    }
  }
  const auto most = static_cast<std::uint8_t>(std::min<int>(moves, longest_trail));
  return std::bit_cast<__uint128_t>(least <= most) != 0;
}

}  // namespace pegstar::star
