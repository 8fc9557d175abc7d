// A winner who moves alone must first succeed in the looser game of `Ladders`. That has far fewer
// positions, since it forgets where the men in the goal stand, and is only a move or two shorter.
#pragma once

#include "star/finish/exact/expedition.hpp"

namespace pegstar::star {

/// One thread's search of that game. In its plies `no_cell` stands for the goal.
class OuterGame {
 public:
  /// From the race's start, with at most so many moves. `needed` men must enter.
  OuterGame(Scout& scout, int needed, int moves);

  /// Follows a real ply.
  void play(Ply ply) { toggle(seen(ply)); }
  void undo(Ply ply) { play({ply.to, ply.from}); }

  bool can_get_in(int moves) { return can_get_in_after({}, moves); }
  /// Drops the real plies after which so many moves are too few.
  void keep_promising(std::vector<Ply>& plies, int moves);

 private:
  /// A real ply within the goal becomes a pass.
  [[nodiscard]] Ply seen(Ply ply) const { return {seen_[ply.from], seen_[ply.to]}; }
  void toggle(Ply ply);
  bool can_get_in_after(Ply ply, int moves);
  /// For a position of which the memo knows too little.
  bool search(int moves);

  Scout* scout_;
  const Expedition* shared_;
  const Board* board_;
  PerCell<Cell> seen_{};
  int needed_;
  Planes men_;
  MemoKey key_;
  std::vector<std::vector<Ply>> plies_;  ///< By the moves that are left.
};

}  // namespace pegstar::star
