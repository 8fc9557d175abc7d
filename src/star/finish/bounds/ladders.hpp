// A looser game than the real one, in which the winner's men are never later home.
//
// Every cell of the goal counts as a rung and as free to land on. Only walls stop a man or block a
// long hop. So the goal's own men need not be known, and no rule of winning or of order matters.
#pragma once

#include <limits>
#include <memory>

#include "star/finish/bounds/race.hpp"

namespace pegstar::star {

/// What is left for bringing men home.
struct Means {
  int needed = 0;           ///< The goal must gain so many of the winner's men.
  int spare = 0;            ///< The winner's turns beyond that number.
  int helpers_first = 0;    ///< The rivals' moves before the winner's next turn,
  int helpers_a_round = 0;  ///< and between two of its turns.
  /// The moves of all players, but for one to each empty cell of the goal.
  int free_moves = std::numeric_limits<int>::max();
};

class Ladders {
 public:
  static std::unique_ptr<const Ladders> of(const Race& race);
  Ladders() = default;
  Ladders(const Ladders&) = delete;
  Ladders& operator=(const Ladders&) = delete;
  virtual ~Ladders() = default;

  /// False only if too few of the winner's men can reach the goal with these means.
  [[nodiscard]] virtual bool allow(const Position& position, const Means& means) const = 0;

  /// Whether some goal cells are walled off with fewer of the winner's men than they need.
  [[nodiscard]] virtual bool is_goal_cut_off() const = 0;
};

}  // namespace pegstar::star
