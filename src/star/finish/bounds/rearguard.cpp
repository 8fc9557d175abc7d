#include "star/finish/bounds/rearguard.hpp"

#include <algorithm>

#include "star/finish/bounds/leaps.hpp"

namespace pegstar::star {

/// Fills the table breadth first, backwards from the full goal.
template <class Leaps>
class Rearguard::Retreat {
 public:
  Retreat(Rearguard& table, const Leaps& leaps, budget::Control& control)
      : table_(&table),
        places_(&table.places_),
        leaps_(&leaps),
        control_(&control),
        levels_(&std::get<Levels<Set>>(table.levels_)),
        is_due_((most_ghosts + 1) * places_->pairs(), control.memory()) {}

  void run(int end) {
    levels_->emplace_back(is_due_.size(), control_->memory());
    record(0, {});
    while (std::ssize(*levels_) < end && add_level()) {
    }
  }

 private:
  using Set = typename Leaps::Set;

  /// False if it has gained nothing.
  bool add_level() {
    rows_ = levels_->back().data();
    std::copy_n(rows_, is_due_.size(),
                levels_->emplace_back(is_due_.size(), control_->memory()).data());
    const auto was_due = std::exchange(is_due_, {is_due_.size(), control_->memory()});
    bool has_gained = false;
    for_each_row([&](int ghosts, Place one, Place other, std::size_t row) {
      if (!was_due[row]) return;
      (one_move_before(ghosts, one, other) - levels_->back()[row]).for_each([&](int slot) {
        has_gained = true;
        record(ghosts, {one, other, places_->of(slot)});
      });
    });
    return has_gained;
  }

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

  void record(int ghosts, std::array<Place, 3> men) {
    for (Place& third : men) {
      std::swap(third, men[0]);
      levels_->back()[table_->row_of(ghosts, men[1], men[2])] |= cells_of(men[0]);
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

  const Rearguard* table_;
  const Places* places_;
  const Leaps* leaps_;
  budget::Control* control_;
  Levels<Set>* levels_;
  const Set* rows_ = nullptr;    ///< For one move fewer than the last level.
  budget::Buffer<bool> is_due_;  ///< By row: whether one that it depends on has gained.
};

std::uint64_t Rearguard::effort_for(const Race& race) {
  const Places places(race);
  return places.pairs() * places.count() / 16;
}

Rearguard::Rearguard(const Race& race, budget::Control& control, int end) : places_(race) {
  with_leaps(race, [&]<class Leaps>(const Leaps& leaps) {
    Retreat<Leaps>(*this, leaps, control).run(end);
  });
}

}  // namespace pegstar::star
