#include "star/finish/bounds/rearguard.hpp"

#include <algorithm>

#include "star/finish/bounds/leaps.hpp"

namespace pegstar::star {

/// Fills the table breadth first, backwards from the full goal. It keeps each row as the cells from
/// which the third man gets home in the moves so far.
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
          visit(ghosts, one, other, table_->row_of(ghosts, one, other));
      }
    }
  }
  [[nodiscard]] Set cells_of(Place place) const {
    return place == 0 ? leaps_->goal() : Set::single(places_->slot(place));
  }

  void record(int ghosts, std::array<Place, 3> men, std::uint8_t moves) {
    for (Place& third : men) {
      std::swap(third, men[0]);
      const std::size_t row = table_->row_of(ghosts, men[1], men[2]);
      std::uint8_t& known = table_->moves_[row * places_->count() + men[0]];
      if (known != unreached) continue;
      known = moves;
      rows_[row] |= cells_of(men[0]);
      for (int near = std::max(0, ghosts - 1); near <= std::min(ghosts + 1, most_ghosts); ++near)
        is_due_[table_->row_of(near, men[1], men[2])] = true;
    }
  }

  // Of the four known men after a hop over a ghost, this asks only for the two sets of three that
  // lie in the row, and no man blocks a chain. Both only allow more, and cost next to nothing.
  [[nodiscard, gnu::flatten]] Set one_move_before(int ghosts, Place one, Place other) const {
    const auto row = [&](int count) { return rows_[table_->row_of(count, one, other)]; };
    const Set& goal = leaps_->goal();
    const Set two = (cells_of(one) | cells_of(other)) - goal;
    typename Leaps::Open open;  // NOLINT(*-member-init): written before it is read, and hot.
    leaps_->open_over(two | goal | leaps_->walls(), open);
    const Set ends = row(ghosts);
    Set starts = starts_for(ends, open, ghosts, ends);
    if (ghosts > 0) {
      // A ghost enters. Or the third man does, and a ghost is known in its place.
      Set heirs = row(ghosts - 1) - goal;
      starts |= heirs;
      if (ghosts == most_ghosts) heirs |= ends;
      if (heirs.any()) starts |= starts_for(goal, open, ghosts, heirs);
      starts -= goal;
    }
    // A man comes out of the goal, and is a ghost.
    if (ghosts < most_ghosts) starts |= row(ghosts + 1);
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

std::uint64_t Rearguard::effort_for(const Race& race) {
  const Places places(race);
  return places.pairs() * places.count() / 16;
}

Rearguard::Rearguard(const Race& race, budget::Control& control)
    : places_(race),
      moves_((most_ghosts + 1) * places_.pairs() * places_.count(), control.memory()) {
  with_leaps(race,
             [&]<class Leaps>(const Leaps& leaps) { Retreat<Leaps>(*this, leaps, control).run(); });
}

}  // namespace pegstar::star
