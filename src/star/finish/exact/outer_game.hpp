// A winner who moves alone must first succeed in the looser game of `Ladders`. That has far fewer
// positions, since it forgets where the men in the goal stand.
//
// It keeps only the number of empty goal cells of each type. Each needs a man who enters on that
// type, or a step within the goal, which is paid at the end. A man who comes out leaves a cell that
// any may fill, which only allows more. So the game is seldom more than a move shorter than the
// real one. The same men with no such cells to fill are a bound for it in turn.
#pragma once

#include "star/finish/exact/expedition.hpp"

namespace pegstar::star {

/// One thread's search of that game.
class OuterGame {
 public:
  /// From the race's start, with at most so many moves.
  OuterGame(Scout& scout, int moves);

  /// Returns `visit()` for the position after a ply, in which `no_cell` is some cell of the goal.
  template <class Visit>
  bool after(Ply ply, Visit&& visit) {
    const std::uint32_t holes = key_.tag;
    key_.tag = holes_after(ply);
    toggle(ply);
    const bool result = visit();
    toggle({ply.to, ply.from});
    key_.tag = holes;
    return result;
  }

  bool can_get_in(int moves);
  bool can_get_in_after(Ply ply, int moves);
  /// Drops plies after which so many moves are known to be too few, and orders the others.
  void arrange(std::vector<Ply>& plies, int moves);

 private:
  /// The key's tag counts the empty goal cells, with so many bits for each type.
  static constexpr int bits_a_type = 6;

  [[nodiscard]] std::uint32_t holes_after(Ply ply) const;
  [[nodiscard]] Ply seen(Ply ply) const { return {seen_[ply.from], seen_[ply.to]}; }
  void toggle(Ply ply);
  Memo::Known known_after(Ply ply, std::uint32_t holes);
  bool search(int moves);

  Scout* scout_;
  const Expedition* shared_;
  const Board* board_;
  PerCell<Cell> seen_{};  ///< `no_cell` for the goal.
  int needed_ = 0;
  Planes men_;
  MemoKey key_;
  std::vector<std::pair<int, Ply>> ranked_;
  std::vector<std::vector<Ply>> plies_;  ///< By the moves that are left.
};

}  // namespace pegstar::star
