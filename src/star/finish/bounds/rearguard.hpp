// The rearguard bound, for the same races as the trail bound.
//
// It follows three men outside the goal, and only counts the others, which are *ghosts*. A ghost
// moves for nothing and is a rung wherever one is wanted, but takes a move to enter or leave the
// goal. A hop over a ghost shows where it stands. Any three of the four known men must then get
// home in the moves that are left, and when a man enters the goal a ghost takes its place.
#pragma once

#include <tuple>

#include "budget/buffer.hpp"
#include "star/finish/bounds/places.hpp"
#include "star/rules/plane_set.hpp"

namespace pegstar::star {

/// A *row* is for a number of ghosts and two men, and holds the cells from which a third gets home
/// with them in so many moves. With no ghost, any of the three may be in the goal.
class Rearguard {
 public:
  /// It stands for any larger number too.
  static constexpr int most_ghosts = 3;

  /// The table takes about as long to make as so many positions of the exact search.
  static std::uint64_t effort_for(const Race& race);

  /// It has rows for fewer moves than `end`, as far as they differ.
  Rearguard(const Race& race, budget::Control& control, int end);

  [[nodiscard]] const Places& places() const { return places_; }
  /// Null if it has none for so many moves. `Set` is that of the race's `Leaps`.
  template <class Set>
  [[nodiscard]] const Set* rows(int moves) const {
    const auto& levels = std::get<Levels<Set>>(levels_);
    return moves >= 0 && moves < std::ssize(levels) ? levels[moves].data() : nullptr;
  }
  [[nodiscard]] std::size_t row_of(int ghosts, Place one, Place other) const {
    return ghosts * places_.pairs() + Places::pair_of(one, other);
  }

 private:
  template <class Leaps>
  class Retreat;
  /// By moves and row.
  template <class Set>
  using Levels = std::vector<budget::Buffer<Set>>;

  Places places_;
  std::tuple<Levels<PlaneSet<NarrowPlane>>, Levels<PlaneSet<WidePlane>>> levels_;
};

}  // namespace pegstar::star
