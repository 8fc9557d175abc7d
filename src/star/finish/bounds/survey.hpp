// The ladder bound. A man's *way* leads from its cell to the goal. It costs one for each of the
// man's own moves but the last, and one for each rung that is not there now. Each of those is a
// different move that ends outside the goal, so a spare move of the winner's or a rival's move.
//
// A way may use one missing rung twice, and is then charged twice. With short hops another way is
// as cheap as the true cost. Take the cells u and v, next to the rung, where its first use starts
// and its last ends. If they are of one type, at most one hop joins them. If not, two moves ended
// in between, and they pay for a stop and a step to v, from u or from the cell beyond the rung.
// With long hops there is no such way, so they only tell a way that costs nothing from one that
#pragma once

#include "star/finish/bounds/ladders.hpp"
#include "star/finish/bounds/leaps.hpp"

namespace pegstar::star {

/// The cheapest ways in one position.
template <class Leaps>
class Survey {
 public:
  using Set = typename Leaps::Set;

  // NOLINTNEXTLINE(*-member-init): `serves` writes all that is read, and this is hot.
  Survey(const Leaps& leaps, const Set& occupied) : leaps_(&leaps) {
    leaps.open_over(occupied | leaps.goal(), open_);
  }

  [[nodiscard]] typename Leaps::Open& open() { return open_; }

  // Moves can be taken back in this game, so the ways are traced from the goal outwards. The j-th
  // further man is home by the winner's turn j + spare, which limits the rivals' moves for its way.
  bool serves(const Set& men, const Means& means) {
    Set hopping = leaps_->goal();
    Set resting = hopping | leaps_->doorstep();
    for (int& cost = cost_ = 0;; ++cost) {
      hopping_[cost] = hopping = leaps_->chains(hopping, open_);
      resting_[cost] = resting = resting | hopping;
      const int served = (men & resting).count();
      if (served >= means.needed) return true;
      if (cost >=
          means.spare + means.helpers_first + (served + means.spare) * means.helpers_a_round)
        return false;
      if (cost >= means.free_moves) return false;
      if (leaps_->board().rules().long_hops || cost == highest_cost) return true;
      hopping |= leaps_->hops(hopping);
      if (means.spare == 0) continue;  // No man may stop on its way.
      hopping |= resting;
      resting |= leaps_->steps(resting);
    }
  }

  /// After `serves`: no more than the last needed man's way costs.
  [[nodiscard]] int cost() const { return cost_; }
  /// The cells whose ways cost less than that, which must not be 0.
  [[nodiscard]] const Set& nearer() const { return resting_[cost_ - 1]; }

  /// The missing rungs of the cheapest ways from a slot. Another man that ends a move on any other
  /// cell leaves them no cheaper.
  [[nodiscard]] Set missing_rungs(int slot) const {
    Set rungs{};
    Set resting = Set::single(slot);
    Set hopping = resting;
    for (int rest = cost_ - 1; rest >= 0; --rest) {
      const Set chained = leaps_->chains(hopping, open_);
      resting = (chained | leaps_->steps(resting)) & resting_[rest];
      hopping = resting | (leaps_->hops(chained) & hopping_[rest]);
      rungs |= leaps_->rungs_between(chained, hopping_[rest]);
    }
    // With eight ways, the one hop that stands for two over a rung is over a cell next to it.
    return Leaps::ways == max_ways ? rungs | leaps_->steps(rungs) : rungs;
  }

 private:
  static constexpr int highest_cost = 24;

  const Leaps* leaps_;
  typename Leaps::Open open_;
  std::array<Set, highest_cost + 1> hopping_;  ///< Where a way of each cost starts in mid-chain,
  std::array<Set, highest_cost + 1> resting_;  ///< and where at rest.
  int cost_;
};

}  // namespace pegstar::star
