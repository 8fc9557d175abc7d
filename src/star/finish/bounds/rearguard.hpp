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

class Rearguard {
 public:
  /// The table takes about as long to make as so many positions of the exact search.
  static std::uint64_t effort_for(const Race& race);

  Rearguard(const Race& race, budget::Control& control);

  /// Drops the plies after which the men, who stand outside the goal, cannot all get in with so
  /// many moves. It is quickest if those of each man stand together.
  void sift(const Planes& men, int moves, std::vector<Ply>& plies) const;

 private:
  template <class Leaps>
  class Retreat;
  class Trial;

  /// It stands for any larger number too.
  static constexpr int most_ghosts = 3;
  /// With more men out the table rules out too little to be worth reading.
  static constexpr int most_men = 7;

  [[nodiscard]] std::size_t row_of(int ghosts, Place one, Place other) const {
    return ghosts * places_.pairs() + Places::pair_of(one, other);
  }

  const Board* board_;
  Places places_;
  /// By row and the place of a third man: the moves, or 255 for any more.
  budget::Buffer<std::uint8_t> moves_;
};

}  // namespace pegstar::star
