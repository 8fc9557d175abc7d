// The moves of a winner who is alone, in the looser game of `Ladders`.
#pragma once

#include <memory>
#include <vector>

#include "star/finish/bounds/ladders.hpp"
#include "star/finish/bounds/rearguard.hpp"

namespace pegstar::star {

class OuterMoves {
 public:
  static std::unique_ptr<const OuterMoves> of(const Race& race);
  OuterMoves() = default;
  OuterMoves(const OuterMoves&) = delete;
  OuterMoves& operator=(const OuterMoves&) = delete;
  virtual ~OuterMoves() = default;

  /// Replaces `plies` by the moves of the men `outside`, but for some that cannot lead home with
  /// these means. A man enters once for each type of goal cell, and comes out from `no_cell`.
  /// The `rearguard` may be null.
  virtual void list(const Planes& outside, const Means& means, const Rearguard* rearguard,
                    std::vector<Ply>& plies) const = 0;
};

}  // namespace pegstar::star
