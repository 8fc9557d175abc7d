// What the depth-first search works out once for a race.
#pragma once

#include <optional>

#include "star/finish/bounds/rearguard.hpp"
#include "star/finish/bounds/trails.hpp"
#include "star/finish/exact/outer_moves.hpp"

namespace pegstar::star {

class Tables {
 public:
  explicit Tables(const Race& race)
      : ladders(Ladders::of(race)),
        outer_moves(race.is_alone() ? OuterMoves::of(race) : nullptr),
        race_(&race) {}

  /// Makes the tables that take no longer than the search has so far, if they hold and fit.
  void catch_up(std::uint64_t effort, budget::Control& control) {
    const auto make = [&]<class Table>(std::optional<Table>& table) {
      const std::uint64_t due = Table::effort_for(*race_);
      if (Trails::hold_in(*race_) && due >= paid_ && due <= effort)
        table = budget::if_it_fits([&] { return Table(*race_, control); });
    };
    make(trails);
    make(rearguard);
    paid_ = effort + 1;
  }

  std::unique_ptr<const Ladders> ladders;
  std::unique_ptr<const OuterMoves> outer_moves;  ///< Only for a winner who moves alone.
  std::optional<Trails> trails;
  std::optional<Rearguard> rearguard;

 private:
  const Race* race_;
  std::uint64_t paid_ = 0;  ///< The tables that take less have had their turn.
};

}  // namespace pegstar::star
