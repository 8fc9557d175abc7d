// The winning positions: those that lie on some solution.
//
// Layers grow forward from the start and backward from the goals until they meet. What they share
// is winning, and so is whatever it leads to within the layers on either side.
//
// Winning positions are from Bell, "Notes on solving and playing peg solitaire on a computer"
// (arXiv 0903.3696). Bidirectional search by jumps with pagoda functions follows Barker and Korf,
// "Solving peg solitaire with bidirectional BFIDA*" (AAAI 2012).
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "peg/estimates/pagoda_set.hpp"
#include "peg/layers/search_end.hpp"
#include "peg/layers/sweeper.hpp"

namespace pegstar::peg {

template <int W>
class WinningSearch {
 public:
  using Layers = std::vector<search::LayerPtr<Bits<W>>>;
  using Sets = std::vector<PositionSet<W>>;
  using Take = std::function<void(int jumps, PositionSet<W>)>;

  /// The puzzle's goals must be of the start's class, and the sweeper's symmetries must keep both
  /// the start and the set of goals.
  WinningSearch(const Puzzle<W>& puzzle, Sweeper<W>& sweeper);

  /// Grows the layers until the sweeper has visited about this many positions. Returns whether
  /// they have met; if not, a later call goes on.
  bool meet(std::uint64_t effort = std::numeric_limits<std::uint64_t>::max());

  /// The jumps between the newest layers from the two ends.
  [[nodiscard]] int jumps_apart() const {
    const auto ahead = std::ssize(forward_.layers) - 1;
    return jumps_ - ahead - (is_self_reverse_ ? ahead : std::ssize(backward_.layers) - 1);
  }

  /// Hands over the winning positions after each number of jumps, in no order, unless there is no
  /// solution. If the search `is_self_reverse()` only the first half are given, the middle
  /// included. It or one of the two below can be called once.
  void trace(const Take& take);
  /// The winning positions after each number of jumps; no layers if there is no solution.
  Layers finish();
  /// The same, for a caller that need not number them.
  Sets finish_as_sets();

  /// Whether the goal is the start's complement, so that the puzzle is its own reverse with no turn
  /// of the board.
  [[nodiscard]] bool is_self_reverse() const { return is_self_reverse_; }

 private:
  struct Frontier : SearchEnd<W> {
    using SearchEnd<W>::SearchEnd;
    PagodaSet<W> pagodas{this->aim};
    Sets layers;  ///< Any but the first may have been dropped for lack of memory.
  };

  PositionSet<W> advance(Frontier& frontier, PositionSet<W> within);
  /// Drops layers, if that is the only way to have room for a frontier's next bitmap.
  void make_room(const Frontier& growing);
  /// Makes a frontier's last layer again, if it was dropped.
  void restore_last(Frontier& frontier);
  /// Takes off a frontier's last layer, if it has one, and returns what `beyond` leads to in it.
  PositionSet<W> narrow_last(Frontier& frontier, const PositionSet<W>& beyond);
  /// Hands over `last`, the winning positions just beyond a frontier, and then those within it.
  void trace_back(Frontier& frontier, PositionSet<W> last, const Take& take);
  /// The forward layer after so many jumps, once that frontier has been traced.
  PositionSet<W> reach_again(int jumps);
  /// `shared` holds the winning positions between the two frontiers.
  void trace_from_middle(PositionSet<W> shared, const Take& take);
  void learn_pagodas(Frontier& frontier);
  /// `convert` gives a layer its final form, and `complement` turns one in that form.
  template <class Stored, class Convert, class Complement>
  std::vector<Stored> collect(Convert convert, Complement complement);

  Sweeper<W>* sweeper_;
  std::uint64_t memory_;  ///< What was spare at the start.
  int jumps_;
  bool is_self_reverse_;
  bool have_met_ = false;
  Frontier forward_;
  Frontier backward_;
};

/// A WinningSearch with the tables that it needs. The puzzle's goals must be of the start's class.
template <int W>
struct LayeredSearch {
  LayeredSearch(const Puzzle<W>& puzzle, budget::Control& control)
      : generator(*puzzle.geometry, puzzle.symmetries(), control.memory()),
        sweeper(generator, control),
        search(puzzle, sweeper) {}
  MoveGenerator<W> generator;
  Sweeper<W> sweeper;
  WinningSearch<W> search;
};

/// A solution that starts at `position`, which lies in `layers[level]`.
template <int W, class Layers>
Jumps walk(const MoveGenerator<W>& generator, const Layers& layers, Bits<W> position,
           std::size_t level = 0) {
  Jumps jumps;
  while (++level < layers.size()) {
    jumps.push_back(*std::ranges::find_if(generator.geometry().jumps(), [&](Jump jump) {
      return allows(position, jump) &&
             layers[level]->contains(generator.canonical(toggled(position, jump)));
    }));
    position = toggled(position, jumps.back());
  }
  return jumps;
}

/// The jumps from `layers[0]`, through all those below `level`, to `position`.
template <int W, class Layers>
Jumps way_back(const MoveGenerator<W>& generator, const Layers& layers, Bits<W> position,
               std::size_t level) {
  Jumps jumps(level);
  while (level-- > 0) {
    jumps[level] = *std::ranges::find_if(generator.geometry().jumps(), [&](Jump jump) {
      const Bits<W> parent = toggled(position, jump);
      return allows(parent, jump) && layers[level]->contains(generator.canonical(parent));
    });
    position = toggled(position, jumps[level]);
  }
  return jumps;
}

}  // namespace pegstar::peg
