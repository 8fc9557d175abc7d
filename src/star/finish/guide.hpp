// Estimates how far a player is from filling its goal, on any board and under any rules. It steers
// the beam and proves nothing.
//
// Each man takes its cheapest path to an open goal cell, and each such cell its cheapest path to a
// man. A move costs one unit, and a missing rung or a blocked landing a part of one. A rung costs
// more if no helper is near it.
#pragma once

#include <span>
#include <vector>

#include "star/finish/bounds/race.hpp"

namespace pegstar::star {

/// In 32nds of a move, but for the shares, which are sixteenths.
struct GuideWeights {
  int missing_rung = 0;
  int distant_rung = 0;  ///< More for a rung beyond one step or hop of a helper, and again for two.
  int blocked_landing = 0;
  int men_share = 0;        ///< Of the paths of all men,
  int nearest_share = 0;    ///< of that of the nearest one,
  int open_cell_share = 0;  ///< and of those of the open cells.
  int misfit = 0;           ///< For each man beyond what the goal holds of its type.
  int squatter = 0;         ///< For each rival who has to leave the goal.
  int step_to_go = 0;       ///< For each step between a man and the goal's tip.
  int helper_offset = 0;    ///< For each two steps between a rival and the last man's course,
  int own_offset = 0;       ///< and likewise for a man of the player's.

  static GuideWeights sample(const Race& race, numeric::Random& random);
  /// Counts less on ladders and more on plain progress.
  void press();
};

class Guide {
 public:
  /// The cost of one move.
  static constexpr int unit = 32 * 16;

  /// The helpers are drawn to the course of the man who is last in `position`.
  Guide(const Race& race, int player, const GuideWeights& weights, const Position& position);

  /// Writes the cost of the position after each of the mover's plies.
  void rate(const Position& position, int mover, std::span<const Ply> plies,
            std::span<int> costs) const;

 private:
  /// One value for each of several plies, which are rated together.
  using Lanes = std::int16_t __attribute__((vector_size(16)));
  static constexpr std::size_t lane_count = sizeof(Lanes) / sizeof(std::int16_t);

  /// A line from a cell towards the start of a sweep: so many of the sweep's `cells`.
  struct Line {
    Cell from;
    std::uint16_t length;
    bool is_last;  ///< Of its cell.
  };
  struct Sweep {
    std::vector<Line> lines;
    std::vector<Cell> cells;
  };
  struct Children {
    PerCell<Lanes> occupied;  ///< All ones or zero.
    PerCell<Lanes> own;
  };

  static Lanes all(int value) { return Lanes{} + static_cast<std::int16_t>(value); }

  [[nodiscard]] PerCell<int> levels() const;
  [[nodiscard]] Sweep make_sweep(const PerCell<int>& levels, int sign) const;
  void price_rungs(const Children& children, PerCell<Lanes>& prices) const;
  void spread(const Sweep& sweep, const Children& children, const PerCell<Lanes>& rung_prices,
              const PerCell<Lanes>& sources, PerCell<Lanes>& costs) const;
  void add_path_costs(const Children& children, std::span<int> costs) const;
  [[nodiscard]] int misfit_cost(const std::array<int, type_count>& excess) const;

  const Race* race_;
  const Board* board_;
  const Army* army_;
  int player_;
  GuideWeights weights_;
  PerCell<int> own_cost_{};
  PerCell<int> rival_cost_{};
  Sweep outwards_;
  Sweep inwards_;
};

}  // namespace pegstar::star
