#include "star/finish/exact/outer_game.hpp"

namespace pegstar::star {

OuterGame::OuterGame(Scout& scout, int moves)
    : scout_(&scout),
      shared_(&scout.shared()),
      board_(&shared_->race->board()),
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
  for (const Cell cell : race.army().goal) {
    if (race.start().is_occupied(cell)) continue;
    key_.tag = holes_after({cell, no_cell});
    ++needed_;
  }
}

std::uint32_t OuterGame::holes_after(Ply ply) const {
  static_assert(max_men < 1 << bits_a_type);
  const auto unit = [&](Cell cell) {
    return seen_[cell] == cell ? 0U : 1U << bits_a_type * board_->type(cell);
  };
  const std::uint32_t holes = key_.tag + unit(ply.from);
  const bool fills = (holes & unit(ply.to) * ((1 << bits_a_type) - 1)) != 0;
  return holes - (fills ? unit(ply.to) : 0);
}

void OuterGame::toggle(Ply ply) {
  ply = seen(ply);
  key_.move(0, ply);
  needed_ += int{ply.from == no_cell} - int{ply.to == no_cell};
  for (const Cell cell : {ply.from, ply.to}) {
    if (cell != no_cell) men_.flip(board_->slot(cell));
  }
}

Memo::Known OuterGame::known_after(Ply ply, std::uint32_t holes) {
  std::swap(key_.tag, holes);
  key_.move(0, seen(ply));
  const Memo::Known known = shared_->memo->find(key_);
  key_.move(0, seen(ply));
  key_.tag = holes;
  return known;
}

// A position that was won with moves to spare, in a looser game or a shorter search, is the
// likeliest to be won now.
void OuterGame::arrange(std::vector<Ply>& plies, int moves) {
  const bool is_typed = key_.tag != 0;
  for (const Ply ply : plies) {
    const std::uint64_t hash = key_.hash_after(0, seen(ply));
    shared_->memo->prefetch(hash, 0);
    if (is_typed) shared_->memo->prefetch(hash, holes_after(ply));
  }
  scout_->order(plies, true);
  ranked_.clear();
  for (const Ply ply : plies) {
    const Memo::Known loosely = known_after(ply, 0);
    if (loosely.too_few >= moves && moves > 0) continue;
    const Memo::Known closely = is_typed ? known_after(ply, holes_after(ply)) : loosely;
    if (closely.too_few >= moves && moves > 0) continue;
    ranked_.emplace_back(loosely.enough + closely.enough, ply);
  }
  if (is_typed && scout_->is_first())
    std::ranges::stable_sort(ranked_, {}, &std::pair<int, Ply>::first);
  plies.clear();
  for (const auto& [rank, ply] : ranked_) plies.push_back(ply);
}

bool OuterGame::can_get_in_after(Ply ply, int moves) {
  return after(ply, [&] { return can_get_in(moves); });
}

bool OuterGame::can_get_in(int moves) {
  int holes = 0;
  for (std::uint32_t rest = key_.tag; rest != 0; rest >>= bits_a_type)
    holes += static_cast<int>(rest % (1 << bits_a_type));
  if (moves < std::max(needed_, holes)) return false;
  if (needed_ <= 0) return true;
  if (holes > 0) {
    const std::uint32_t tag = std::exchange(key_.tag, 0);
    const bool gets_in = can_get_in(moves);
    key_.tag = tag;
    if (!gets_in) return false;
  }
  const Memo::Known known = shared_->memo->find(key_);
  if (moves <= known.too_few || moves >= known.enough) return moves >= known.enough;
  const bool gets_in = search(moves);
  shared_->memo->learn(key_,
                       gets_in ? Memo::Known{.enough = moves} : Memo::Known{.too_few = moves});
  return gets_in;
}

bool OuterGame::search(int moves) {
  const std::optional<Trails>& trails = shared_->tables->trails;
  if (trails && !trails->allow(men_, moves)) return false;
  scout_->count_position();
  std::vector<Ply>& plies = plies_[moves];
  const std::optional<Rearguard>& rearguard = shared_->tables->rearguard;
  shared_->tables->outer_moves->list(men_, {needed_, moves - needed_},
                                     rearguard ? &*rearguard : nullptr, plies);
  arrange(plies, moves - 1);
  return std::ranges::any_of(plies, [&](Ply ply) { return can_get_in_after(ply, moves - 1); });
}

}  // namespace pegstar::star
