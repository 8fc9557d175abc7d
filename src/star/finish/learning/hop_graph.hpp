// The hops that some rungs and empty cells allow. Each can be made both ways, so the same functions
// lead from a move's start to its end and back.
#pragma once

#include "star/finish/learning/grid.hpp"

namespace pegstar::star::learning {

template <class Set>
class HopGraph {
 public:
  /// A long hop needs `empty` cells on either side of its rung. A cell may be in both sets.
  // NOLINTNEXTLINE(*-member-init): the loops write every element that is read.
  HopGraph(const Grid<Set>& grid, const Set& rungs, const Set& empty)
      : grid_(&grid), rungs_(rungs), empty_(empty) {
    for_each_way<max_ways>([&](auto way) {
      constexpr int back = Ways::opposite(way);
      Set ahead = grid.cells();
      for (int far = 1; far <= grid.farthest_rung(); ++far) {
        const Set clear = grid.template step<back>(ahead);  // So far along the way.
        open_[far - 1][way] = clear & grid.template step<back>(clear & rungs, far);
        ahead = clear & empty;
      }
    });
  }

  [[nodiscard]] Set hops(const Set& from) const {
    Set to{};
    const auto add = [&](int far) {
      for_each_way<max_ways>([&](auto way) { to |= hop(from, way, far); });
    };
    add(1);
    for (int far = 2; far <= grid_->farthest_rung(); ++far) add(far);
    return to;
  }

  /// The cells that chains from `ends` come to, if they go on only from `free` ones.
  [[nodiscard]] Set chains(const Set& ends, const Set& free) const {
    Set met = hops(ends);
    Set left = ends;
    for (Set front = (met & free) - left; front.any(); front = (met & free) - left) {
      left |= front;
      met |= hops(front);
    }
    return met;
  }

  /// The rungs of some chain from `ends` to `targets`, which must exist.
  [[nodiscard]] Set rungs_of_a_chain(const Set& ends, const Set& free, const Set& targets) const {
    Set rungs{};
    trace(ends, free - ends, targets, rungs);
    return rungs;
  }

  struct Obstacles {
    Set gaps;    ///< Cells that are no rungs,
    Set blocks;  ///< and cells that are not empty.
  };
  /// Enough to prevent every hop from `inside` to a cell that is not `met`. There must be none.
  [[nodiscard]] Obstacles obstacles(const Set& inside, const Set& met) const {
    Obstacles found{};
    for_each_way<max_ways>([&](auto way) {
      const auto pass_through = [&](const Set& cells) {
        found.blocks |= cells - empty_;
        return cells & empty_;
      };
      Set ray = inside;
      Set before_unmet = grid_->cells() - met;
      for (int far = 1; far <= grid_->farthest_rung(); ++far) {
        ray = grid_->template step<way>(far == 1 ? ray : pass_through(ray));
        before_unmet = grid_->template step<Ways::opposite(way)>(before_unmet);
        found.gaps |= (ray & before_unmet) - rungs_;
        Set beyond = ray & before_unmet & rungs_;
        for (int i = 1; i < far; ++i) beyond = pass_through(grid_->template step<way>(beyond));
      }
    });
    return found;
  }

 private:
  using Ways = Grid<Set>;

  [[nodiscard]] Set hop(const Set& from, int way, int far) const {
    return (from & open_[far - 1][way]).turned(far * Ways::hop_turn(way));
  }

  /// Returns the cell of `front` at which the chain starts.
  Set trace(const Set& front, const Set& free, const Set& targets, Set& rungs) const {
    const Set next = hops(front);
    const Set to = next.meets(targets) ? Set::single((next & targets).first())
                                       : trace(next & free, free - next, targets, rungs);
    Set from{};
    for (int far = 1; !from.any(); ++far) {
      for_each_way<max_ways>([&](auto way) {
        if (from.any()) return;
        from = hop(to, way, far) & front;
        if (from.any()) rungs |= grid_->template step<way>(to, far);
      });
    }
    return from;
  }

  const Grid<Set>* grid_;
  Set rungs_;
  Set empty_;
  /// The cells that have a hop, by the distance of its rung and its way.
  std::array<PerWay<Set>, (max_side - 1) / 2> open_;
};

}  // namespace pegstar::star::learning
