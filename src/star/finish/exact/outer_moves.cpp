#include "star/finish/exact/outer_moves.hpp"

#include "star/finish/bounds/outlook.hpp"
#include "star/finish/bounds/survey.hpp"

namespace pegstar::star {
namespace {

template <class Leaps>
class PlaneOuterMoves final : public OuterMoves {
 public:
  PlaneOuterMoves(const Race& race, Leaps leaps)
      : race_(&race),
        board_(&race.board()),
        leaps_(std::move(leaps)),
        stops_((Set::of(race.army().stop_slots) & leaps_.room()) - leaps_.goal()) {
    for (const Cell cell : race.army().goal) goal_cells_[board_->type(cell)] = cell;
  }

  [[gnu::flatten]] void list(const Planes& outside, const Means& means, const Rearguard* rearguard,
                             std::vector<Ply>& plies) const override {
    plies.clear();
    const Set men = Set::of(outside);
    Survey survey(leaps_, men | leaps_.walls());
    if (!survey.serves(men, means)) return;
    const Ends ends = ends_for(men, means, survey);
    const auto adder = [&](Cell from) {
      return [&, from](int slot) { plies.push_back({from, board_->cell_in(slot)}); };
    };
    leaps_.narrow_to(leaps_.room() - men, survey.open());
    const Outlook outlook(rearguard, men, means.needed + means.spare - 1);
    int man = 0;
    men.for_each([&](int slot) {
      const Cell from = board_->cell_in(slot);
      const Set reach = leaps_.chains_from(slot, survey.open()) | leaps_.around(from);
      const Set entries = reach & leaps_.goal();
      if (entries.any() && outlook.may_enter(man)) {
        for (int type = 0; type < type_count; ++type) {
          if (entries.planes[type] != 0) plies.push_back({from, goal_cells_[type]});
        }
      }
      const Set& stops = ends.stragglers.test(slot) ? ends.of_stragglers : ends.of_others;
      outlook.for_each_end(man++, reach & stops, adder(from));
    });
    if (!ends.from_goal.any()) return;
    const Set reach = leaps_.chains(leaps_.goal(), survey.open()) | leaps_.doorstep();
    outlook.for_each_exit(reach & ends.from_goal, adder(no_cell));
  }

 private:
  using Set = typename Leaps::Set;

  /// The cells outside the goal on which a move may end.
  struct Ends {
    Set of_others;
    Set from_goal{};
    Set stragglers{};
    Set of_stragglers{};
  };

  // The men whose ways cost the most are the stragglers. If their ways take all the spare moves,
  // each of those has to shorten them all. Coming out of the goal wastes one more.
  [[nodiscard]] Ends ends_for(const Set& men, const Means& means,
                              const Survey<Leaps>& survey) const {
    const Set stops = means.spare > 0 ? stops_ - men : Set{};
    const int slack = means.spare - survey.cost();
    const bool can_come_out =
        means.spare > 1 && slack > 0 && men.count() < board_->men() && !board_->rules().goal_lock;
    if (survey.cost() == 0 || race_->surplus() > 0 || slack > (can_come_out ? 1 : 0))
      return {stops, can_come_out ? stops : Set{}};

    const Set stragglers = men - survey.nearer();
    Set for_all = stops;    // The rungs that every straggler lacks,
    Set for_all_but_one{};  // and those that all the others lack.
    stragglers.for_each([&](int slot) {
      if (!(for_all | for_all_but_one).any()) return;
      const Set rungs = survey.missing_rungs(slot);
      for_all_but_one = (for_all_but_one & rungs) | for_all;
      for_all = for_all & rungs;
    });
    if (can_come_out) return {stops, for_all};
    return {for_all, {}, stragglers, for_all_but_one & survey.nearer()};
  }

  const Race* race_;
  const Board* board_;
  Leaps leaps_;
  Set stops_;
  std::array<Cell, type_count> goal_cells_{};  ///< One of each type.
};

}  // namespace

std::unique_ptr<const OuterMoves> OuterMoves::of(const Race& race) {
  return with_leaps(race, [&]<class Leaps>(Leaps leaps) -> std::unique_ptr<const OuterMoves> {
    return std::make_unique<PlaneOuterMoves<Leaps>>(race, std::move(leaps));
  });
}

}  // namespace pegstar::star
