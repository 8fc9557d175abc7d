// The trail bound, for a winner who moves alone with short hops, and whose men must all get home.
//
// Take a cell outside the goal on which a man stands, now or later, and the last move that leaves
// it. That move hops over walls only, until it ends or first hops over one of the winner's men; or
// it is a step. The cell *leads to* that end or that man, which is in the goal or is left later. So
// these cells form trees with their roots in the goal, and each takes a move of its own. The fewest
// cells that join some of the men to the goal in this way are a directed Steiner tree, found as by
// Dreyfus and Wagner, "The Steiner problem in graphs" (Networks, 1971).
#pragma once

#include "budget/buffer.hpp"
#include "star/finish/bounds/places.hpp"

namespace pegstar::star {

class Trails {
 public:
  static bool hold_in(const Race& race) {
    return race.is_alone() && race.surplus() == 0 && !race.board().rules().long_hops;
  }
  /// The tables take about as long to make as so many positions of the exact search.
  static std::uint64_t effort_for(const Race& race);

  Trails(const Race& race, budget::Control& control);

  /// False only if the men, who stand outside the goal, cannot all get in with so many moves.
  [[nodiscard]] bool allow(const Planes& men, int moves) const;

 private:
  using Lanes = std::uint8_t __attribute__((vector_size(16)));
  /// A number of cells for each place. Larger ones are cut down, which only weakens the bound.
  using Costs = std::span<Lanes>;

  class Table {
   public:
    Table(std::size_t rows, std::size_t places, budget::MemoryMeter* meter);
    Costs operator[](std::size_t row) { return {&lanes_[row * width_], width_}; }
    std::span<const Lanes> operator[](std::size_t row) const {
      return {&lanes_[row * width_], width_};
    }

   private:
    std::size_t width_;
    budget::Buffer<Lanes> lanes_;
  };

  void find_paths(const Race& race, Table& to_each, Table& from_each) const;
  [[nodiscard]] bool allow_four(const std::array<Place, 4>& men, int moves) const;

  Places places_;
  std::size_t count_ = places_.count();
  std::vector<std::uint8_t> alone_;  ///< By place: the cells from there to the goal.
  /// By two places and a third: the cells that join the two to the third, which is not counted;
  Table forks_;
  Table trees_;  ///< and those that join all three to the goal.
};

}  // namespace pegstar::star
