#include "star/finish/exact/outer_game.hpp"

namespace pegstar::star {

OuterGame::OuterGame(Scout& scout, int needed, int moves)
    : scout_(&scout),
      shared_(&scout.shared()),
      board_(&shared_->race->board()),
      needed_(needed),
      key_(*shared_->race, shared_->race->start()),
      plies_(moves + 1) {
  const Race& race = *shared_->race;
  for (int cell = 0; cell <= no_cell; ++cell)
    seen_[cell] = race.army().in_goal[cell] ? no_cell : cell;
  for (const Cell cell : race.start().army(race.winner())) {
    if (seen_[cell] == no_cell) {
      key_.move(0, {cell, no_cell});
    } else {
      men_.flip(board_->slot(cell));
    }
  }
}

void OuterGame::toggle(Ply ply) {
  key_.move(0, ply);
  needed_ += int{ply.from == no_cell} - int{ply.to == no_cell};
  for (const Cell cell : {ply.from, ply.to}) {
    if (cell != no_cell) men_.flip(board_->slot(cell));
  }
}

void OuterGame::keep_promising(std::vector<Ply>& plies, int moves) {
  for (const Ply ply : plies) shared_->memo->prefetch(key_, 0, seen(ply));
  std::erase_if(plies, [&](Ply ply) { return !can_get_in_after(seen(ply), moves); });
}

bool OuterGame::can_get_in_after(Ply ply, int moves) {
  const int needed = needed_ + int{ply.from == no_cell} - int{ply.to == no_cell};
  if (needed <= 0 || moves < needed) return needed <= 0;
  key_.move(0, ply);
  const Memo::Known known = shared_->memo->find(key_);
  key_.move(0, ply);
  if (moves <= known.too_few || moves >= known.enough) return moves >= known.enough;
  toggle(ply);
  const bool gets_in = search(moves);
  shared_->memo->learn(key_,
                       gets_in ? Memo::Known{.enough = moves} : Memo::Known{.too_few = moves});
  toggle({ply.to, ply.from});
  return gets_in;
}

bool OuterGame::search(int moves) {
  if (shared_->trails != nullptr && !shared_->trails->allow(men_, moves)) return false;
  scout_->count_position();
  std::vector<Ply>& plies = plies_[moves];
  plies.clear();
  shared_->ladders->list_moves(men_, {needed_, moves - needed_}, plies);
  for (const Ply ply : plies) shared_->memo->prefetch(key_, 0, ply);
  scout_->order(plies, true);
  return std::ranges::any_of(plies, [&](Ply ply) { return can_get_in_after(ply, moves - 1); });
}

}  // namespace pegstar::star
