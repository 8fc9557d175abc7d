#include "star/finish/exact/deepening.hpp"

#include "budget/parallel.hpp"
#include "star/finish/bounds/counting.hpp"
#include "star/finish/exact/outer_game.hpp"

namespace pegstar::star {
namespace {

class Descent {
 public:
  Descent(Expedition& shared, std::size_t thread, int moves)
      : shared_(&shared),
        race_(shared.race),
        scout_(shared, thread),
        state_(race_->starts()[0]),
        key_(*race_, state_.position),
        plies_(moves + 1) {
    if (race_->is_alone()) outer_.emplace(scout_, moves);
  }

  std::optional<Variation> run(int moves) {
    if (outer_ && !outer_->can_get_in(moves)) return std::nullopt;
    for (const RaceState& start : race_->starts()) {
      state_ = start;
      if (!can_win(moves)) continue;
      std::ranges::reverse(line_);
      return Variation{start.standing.to_move, line_};
    }
    return std::nullopt;
  }

 private:
  /// On success `line_` holds the moves, the last one first.
  bool can_win(int moves) {
    moves = usable_moves(*race_, state_, moves);
    key_.tag = tag_of(*race_, state_);
    if (counted_moves(*race_, state_) > moves || shared_->memo->find(key_).too_few >= moves)
      return false;
    scout_.count_position();
    if (outer_ ||
        shared_->tables->ladders->allow(state_.position, means_of(*race_, state_, moves))) {
      std::vector<Ply>& plies = plies_[moves];
      list_plies(state_, plies);
      if (outer_) {
        outer_->arrange(plies, moves - 1);
      } else {
        scout_.order(plies, state_.standing.to_move == race_->winner());
      }
      if (std::ranges::any_of(plies, [&](Ply ply) { return can_win_by(ply, moves); })) return true;
    }
    key_.tag = tag_of(*race_, state_);
    shared_->memo->learn(key_, {.too_few = moves});
    return false;
  }

  bool can_win_by(Ply ply, int moves) {
    if (outer_ && !outer_->can_get_in_after(ply, moves - 1)) return false;
    const int army = race_->is_alone() ? 0 : state_.standing.to_move;
    key_.move(army, ply);
    const auto wins_after = [&] {
      return with_ply(*race_, state_, ply, [&](Fate fate) {
        return fate == Fate::won || (fate == Fate::open && can_win(moves - 1));
      });
    };
    const bool wins = outer_ ? outer_->after(ply, wins_after) : wins_after();
    key_.move(army, ply);
    if (wins) line_.push_back(ply);
    return wins;
  }

  const Expedition* shared_;
  const Race* race_;
  Scout scout_;
  RaceState state_;
  MemoKey key_;
  std::vector<std::vector<Ply>> plies_;  ///< By the moves that are left.
  std::vector<Ply> line_;
  std::optional<OuterGame> outer_;  ///< Only for a winner who moves alone.
};

}  // namespace

Attempt win_within(const Race& race, const Tables& tables, int moves, std::uint64_t effort,
                   Memo& memo, budget::Control& control) {
  Expedition shared{&race, &tables, &memo, &control, effort};
  Attempt attempt;
  budget::parallel_for(control, control.threads(), [&](unsigned, std::size_t thread) {
    try {
      std::optional<Variation> game = Descent(shared, thread, moves).run(moves);
      if (!shared.is_settled.exchange(true)) attempt = {true, std::move(game)};
    } catch (const CutOff&) {  // NOLINT(*-empty-catch): the attempt stays as it is.
    }
  });
  attempt.effort = shared.spent;
  control.nodes() += attempt.effort;
  return attempt;
}

}  // namespace pegstar::star
