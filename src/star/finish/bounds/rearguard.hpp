// The rearguard bound, for the same races as the trail bound.
//
// It follows three men outside the goal, and only counts the others, which are *ghosts*. A ghost
// moves for nothing and is a rung wherever one is wanted, but takes a move to enter or leave the
// goal. A hop over a ghost shows where it stands. Any three of the four known men must then get
// home in the moves that are left, and when a man enters the goal a ghost takes its place.
#pragma once

#include "budget/buffer.hpp"
#include "star/finish/bounds/places.hpp"

namespace pegstar::star {

/// A *row* is for a number of ghosts and two men, and tells how soon a third gets home with them.
/// With no ghost, any of the three may be in the goal.
class Rearguard {
 public:
  /// It stands for any larger number too.
  static constexpr int most_ghosts = 3;

  /// The table takes about as long to make as so many positions of the exact search.
  static std::uint64_t effort_for(const Race& race);

  Rearguard(const Race& race, budget::Control& control);

  [[nodiscard]] const Places& places() const { return places_; }
  /// By the place of the third man: the moves, or 255 for any more.
  [[nodiscard]] const std::uint8_t* row(int ghosts, Place one, Place other) const {
    return &moves_[row_of(ghosts, one, other) * places_.count()];
  }

 private:
  template <class Leaps>
  class Retreat;

  [[nodiscard]] std::size_t row_of(int ghosts, Place one, Place other) const {
    return ghosts * places_.pairs() + Places::pair_of(one, other);
  }

  Places places_;
  budget::Buffer<std::uint8_t> moves_;
};

}  // namespace pegstar::star
