#include "star/finish/bounds/rearguard.hpp"

#include <algorithm>

#include "star/finish/bounds/leaps.hpp"

namespace pegstar::star {

/// Fills the table breadth first, backwards from the full goal. A *row* is for a number of ghosts
/// and two men, and holds the cells from which a third gets home with them in the moves so far.
/// With no ghost, any of the three may be in the goal.
template <class Leaps>
class Rearguard::Retreat {
 public:
  Retreat(Rearguard& table, const Leaps& leaps, budget::Control& control)
      : table_(&table),
        places_(&table.places_),
        leaps_(&leaps),
        control_(&control),
        rows_((most_ghosts + 1) * places_->pairs(), control.memory()),
        gains_(rows_.size(), control.memory()),
        is_due_(rows_.size(), control.memory()) {}

  void run() {
    std::fill_n(table_->moves_.data(), table_->moves_.size(), unreached);
    record(0, {}, 0);
    for (std::uint8_t moves = 1; moves < unreached; ++moves) {
      bool has_gained = false;
      for_each_row([&](int ghosts, Place one, Place other, std::size_t row) {
        if (std::exchange(is_due_[row], false))
          gains_[row] = one_move_before(ghosts, one, other) - rows_[row];
      });
      for_each_row([&](int ghosts, Place one, Place other, std::size_t row) {
        if (!gains_[row].any()) return;
        has_gained = true;
        std::exchange(gains_[row], {}).for_each([&](int slot) {
          record(ghosts, {one, other, places_->of(slot)}, moves);
        });
      });
      if (!has_gained) return;
    }
  }

 private:
  using Set = typename Leaps::Set;
  static constexpr std::uint8_t unreached = 255;

  template <class Visit>
  void for_each_row(Visit&& visit) {
    for (int ghosts = 0; ghosts <= most_ghosts; ++ghosts) {
      for (Place other = 0; other < places_->count(); ++other) {
        control_->check();
        for (Place one = ghosts > 0 ? 1 : 0; one <= other; ++one)
          visit(ghosts, one, other, row_of(ghosts, one, other));
      }
    }
  }
  [[nodiscard]] std::size_t row_of(int ghosts, Place one, Place other) const {
    return table_->row_of(ghosts, one, other);
  }
  [[nodiscard]] Set cells_of(Place place) const {
    return place == 0 ? leaps_->goal() : Set::single(places_->slot(place));
  }

  void record(int ghosts, std::array<Place, 3> men, std::uint8_t moves) {
    for (Place& third : men) {
      std::swap(third, men[0]);
      const std::size_t row = row_of(ghosts, men[1], men[2]);
      std::uint8_t& known = table_->moves_[row * places_->count() + men[0]];
      if (known != unreached) continue;
      known = moves;
      rows_[row] |= cells_of(men[0]);
      for (int near = std::max(0, ghosts - 1); near <= std::min(ghosts + 1, most_ghosts); ++near)
        is_due_[row_of(near, men[1], men[2])] = true;
    }
  }

  // Of the four known men after a hop over a ghost, this asks only for the two sets of three that
  // lie in the row, and no man blocks a chain. Both only allow more, and cost next to nothing.
  [[nodiscard, gnu::flatten]] Set one_move_before(int ghosts, Place one, Place other) const {
    const Set& goal = leaps_->goal();
    const Set two = (cells_of(one) | cells_of(other)) - goal;
    typename Leaps::Open open;  // NOLINT(*-member-init): written before it is read, and hot.
    leaps_->open_over(two | goal | leaps_->walls(), open);
    const Set& ends = rows_[row_of(ghosts, one, other)];
    Set starts = starts_for(ends, open, ghosts, ends);
    if (ghosts > 0) {
      // A ghost enters. Or the third man does, and a ghost is known in its place.
      Set heirs = rows_[row_of(ghosts - 1, one, other)] - goal;
      starts |= heirs;
      if (ghosts == most_ghosts) heirs |= ends;
      if (heirs.any()) starts |= starts_for(goal, open, ghosts, heirs);
      starts -= goal;
    }
    // A man comes out of the goal, and is a ghost.
    if (ghosts < most_ghosts) starts |= rows_[row_of(ghosts + 1, one, other)];
    return starts - two;
  }

  /// The cells from which a move leads to `ends`, with the ghosts on any of their `haunts`.
  [[nodiscard]] Set starts_for(const Set& ends, const typename Leaps::Open& open, int ghosts,
                               const Set& haunts) const {
    Set starts = leaps_->chains(ends, open);
    if (ghosts > 0) {
      typename Leaps::Open haunted;  // NOLINT(*-member-init): as above.
      leaps_->open_over(haunts, haunted);
      // With eight ways a chain can cross a rung along both diagonals.
      int hops = ghosts == most_ghosts ? Set::slots : ghosts * (Leaps::ways == max_ways ? 2 : 1);
      for (Set more; hops-- > 0 && (more = leaps_->hops(starts, haunted) - starts).any();)
        starts |= leaps_->chains(more, open);
    }
    return starts | leaps_->steps(ends);
  }

  Rearguard* table_;
  const Places* places_;
  const Leaps* leaps_;
  const budget::Control* control_;
  budget::Buffer<Set> rows_;
  budget::Buffer<Set> gains_;    ///< By row: what the next move adds.
  budget::Buffer<bool> is_due_;  ///< By row: whether one that it depends on has gained.
};

/// The men who stay where they are, and what the table says of one more.
class Rearguard::Trial {
 public:
  /// The goal stands in for the men that are lacking to make three.
  // NOLINTNEXTLINE(*-member-init): the rows that are read are written first, and this is hot.
  Trial(const Rearguard& table, std::span<const Place> staying, int joining) {
    const int ghosts = std::clamp<int>(std::ssize(staying) + joining - 3, 0, most_ghosts);
    const auto place = [&](std::size_t i) { return i < staying.size() ? staying[i] : 0; };
    const std::size_t men = std::max<std::size_t>(staying.size(), 3 - joining);
    for (std::size_t one = 1; one < men; ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        const std::size_t row = table.row_of(ghosts, place(one), place(other));
        const std::uint8_t* moves = rows_[count_++] = &table.moves_[row * table.places_.count()];
        for (std::size_t third = 0; third < other; ++third)
          least_ = std::max(least_, moves[place(third)]);
      }
    }
  }

  [[nodiscard]] int moves() const { return least_; }
  [[nodiscard]] int moves_with(Place place) const {
    std::uint8_t least = least_;
    for (std::size_t i = 0; i < count_; ++i) least = std::max(least, rows_[i][place]);
    return least;
  }

 private:
  static constexpr std::size_t most_pairs = most_men * (most_men - 1) / 2;

  std::array<const std::uint8_t*, most_pairs> rows_;
  std::size_t count_ = 0;
  std::uint8_t least_ = 0;
};

std::uint64_t Rearguard::effort_for(const Race& race) {
  const Places places(race);
  return places.pairs() * places.count() / 16;
}

Rearguard::Rearguard(const Race& race, budget::Control& control)
    : board_(&race.board()),
      places_(race),
      moves_((most_ghosts + 1) * places_.pairs() * places_.count(), control.memory()) {
  with_leaps(race,
             [&]<class Leaps>(const Leaps& leaps) { Retreat<Leaps>(*this, leaps, control).run(); });
}

void Rearguard::sift(const Planes& men, int moves, std::vector<Ply>& plies) const {
  if (men.count() > most_men) return;
  const auto place_of = [&](Cell cell) {
    return cell == no_cell ? 0 : places_.of(board_->slot(cell));
  };
  std::array<Place, most_men> all;  // NOLINT(*-member-init): as above.
  std::size_t count = 0;
  men.for_each([&](int slot) { all[count++] = places_.of(slot); });
  auto kept = plies.begin();
  for (auto next = plies.begin(); next != plies.end();) {
    const Cell from = next->from;
    std::span<Place> staying = std::span(all).first(count);
    if (place_of(from) != 0) {
      std::swap(*std::ranges::find(staying, place_of(from)), staying.back());
      staying = staying.first(count - 1);
    }
    const Trial trial(*this, staying, 1);
    for (; next != plies.end() && next->from == from; ++next) {
      const Place to = place_of(next->to);
      *kept = *next;
      kept += int{(to == 0 ? Trial(*this, staying, 0).moves() : trial.moves_with(to)) <= moves};
    }
  }
  plies.erase(kept, plies.end());
}

}  // namespace pegstar::star
