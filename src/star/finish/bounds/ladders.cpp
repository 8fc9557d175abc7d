// The ladder bound. A man's *way* leads from its cell to the goal. It costs one for each of the
// man's own moves but the last, and one for each rung that is not there now. Each of those is a
// different move that ends outside the goal, so a spare move of the winner's or a rival's move.
//
// A way may use one missing rung twice, and is then charged twice. With short hops another way is
// as cheap as the true cost. Take the cells u and v, next to the rung, where its first use starts
// and its last ends. If they are of one type, at most one hop joins them. If not, two moves ended
// in between, and they pay for a stop and a step to v, from u or from the cell beyond the rung.
// With long hops there is no such way, so they only tell a way that costs nothing from one that
// does not.
#include "star/finish/bounds/ladders.hpp"

#include <algorithm>

#include "star/rules/plane_set.hpp"

namespace pegstar::star {
namespace {

template <class Plane, int Ways>
class PlaneLadders final : public Ladders {
 public:
  explicit PlaneLadders(const Race& race)
      : race_(&race),
        board_(&race.board()),
        stops_(Set::of(race.army().stop_slots)),
        has_long_hops_(board_->rules().long_hops) {
    const Army& army = race.army();
    for (int cell = 0; cell < board_->cell_count(); ++cell) {
      if (race.is_wall(cell)) {
        walls_ |= only(cell);
      } else if (army.may_land[cell]) {
        room_ |= only(cell);
      }
    }
    goal_ = Set::of(army.goal_slots) & room_;
    for (int gap = 1; gap <= (has_long_hops_ ? longest_gap : 1); ++gap) {
      for (int way = 0; way < Ways; ++way) add_leap(way, gap);
    }
    doorstep_ = steps(goal_);
  }

  [[nodiscard, gnu::flatten]] bool allow(const Position& position,
                                         const Means& means) const override {
    if (means.spare < 0) return false;
    Survey survey;  // NOLINT(*-member-init): written before it is read, and hot.
    return make_survey(men_in(position) - goal_, Set::of(position.occupied()), means, survey);
  }

  [[gnu::flatten]] void list_moves(const Planes& outside, const Means& means,
                                   std::vector<Ply>& plies) const override {
    const Set men = Set::of(outside);
    Survey survey;  // NOLINT(*-member-init): written before it is read, and hot.
    if (!make_survey(men, men | walls_, means, survey)) return;
    const Set free = room_ - men;
    const Set ends = means.spare > 0 ? (free & stops_) - goal_ : Set{};
    // The men whose ways cost the most are the stragglers. If their ways take all the spare moves,
    // each of those has to shorten them all. Coming out of the goal wastes one more.
    const int slack = means.spare - survey.cost;
    const bool can_come_out =
        means.spare > 1 && slack > 0 && men.count() < board_->men() && !board_->rules().goal_lock;
    const bool is_tight =
        survey.cost > 0 && race_->surplus() == 0 && slack <= (can_come_out ? 1 : 0);
    const Set stragglers = is_tight ? men - survey.resting[survey.cost - 1] : Set{};
    Set for_all = ends;     // The rungs that every straggler lacks,
    Set for_all_but_one{};  // and those that all the others lack.
    stragglers.for_each([&](int slot) {
      if (!(for_all | for_all_but_one).any()) return;
      const Set rungs = missing_rungs(slot, survey);
      for_all_but_one = (for_all_but_one & rungs) | for_all;
      for_all = for_all & rungs;
    });

    const auto add = [&](Cell from, const Set& to) {
      to.for_each([&](int slot) { plies.push_back({from, board_->cell_in(slot)}); });
    };
    for_each_leap([&](std::size_t i, const WayTurns& turns) {
      survey.open[i] = survey.open[i] & free.turned(-turns.hop);
    });
    men.for_each([&](int slot) {
      const Cell from = board_->cell_in(slot);
      const Set reach = chains_from(slot, survey) | around_[from];
      if ((reach & goal_).any()) plies.push_back({from, no_cell});
      if (slack > 0) return add(from, reach & ends);
      const bool is_straggler = (stragglers & Set::single(slot)).any();
      add(from,
          reach & (is_straggler ? for_all_but_one & survey.resting[survey.cost - 1] : for_all));
    });
    if (can_come_out) add(no_cell, (chains(goal_, survey) | doorstep_) & for_all);
  }

  [[nodiscard]] bool is_goal_cut_off() const override {
    const Set men = men_in(race_->start());
    bool is_cut_off = false;
    goal_.for_each([&](int slot) {
      Set region = Set::single(slot);
      for (Set front = region; front.any(); region |= front)
        front = (steps(front) | hops(front)) - region;
      is_cut_off |= (region & men).count() < (region & goal_).count();
    });
    return is_cut_off;
  }

 private:
  using Set = PlaneSet<Plane>;
  static constexpr auto turns_ = way_turns<Ways, sizeof(Plane) == sizeof(WidePlane)>;
  static constexpr int longest_gap = (max_side - 1) / 2;
  static constexpr int highest_cost = 24;

  /// A hop along one way, over a rung at one distance.
  struct Leap {
    Set from{};      ///< Where the board and the walls allow it.
    WayTurns turns;  ///< With the way to the rung as the step.
  };

  struct Survey {
    std::array<Set, std::size_t{Ways} * longest_gap> open;  ///< Where each leap has its rung.
    std::array<Set, highest_cost + 1> hopping;  ///< Where a way of each cost starts in mid-chain,
    std::array<Set, highest_cost + 1> resting;  ///< and where at rest.
    int cost;                                   ///< No more than the last needed man's way costs.
  };

  [[nodiscard]] Set only(Cell cell) const { return Set::single(board_->slot(cell)); }
  [[nodiscard]] Set men_in(const Position& position) const {
    Set men{};
    for (const Cell cell : position.army(race_->winner())) men |= only(cell);
    return men;
  }
  [[nodiscard]] bool has_room(Cell cell) const {
    return cell != no_cell && (room_ & only(cell)).any();
  }

  void add_leap(int way, int gap) {
    Leap leap;
    const auto bit = [&](Cell cell) { return bit_of(board_->slot(cell)); };
    for (int from = 0; from < board_->cell_count(); ++from) {
      const Cell near = board_->neighbour(from, way);
      if (gap == 1 && near != no_cell) {
        step_from_[way] |= only(from);
        around_[from] |= only(near);
      }
      Cell rung = from;
      Cell to = from;
      bool is_clear = has_room(from);
      for (int ahead = 1; ahead <= 2 * gap && is_clear; ++ahead) {
        to = board_->neighbour(to, way);
        if (ahead == gap) rung = to;
        is_clear = to != no_cell && (ahead == gap || !race_->is_wall(to));
      }
      if (!is_clear || !has_room(to)) continue;
      leap.from |= only(from);
      leap.turns.hop = bit(to) - bit(from);
      leap.turns.flips = board_->type(from) ^ board_->type(rung);
      leap.turns.step[board_->type(from)] = bit(rung) - bit(from);
    }
    if (gap == 1 || leap.from.any()) leaps_.push_back(leap);
  }

  /// Calls `visit(index, turns)`, with constants for the short ones, which come first.
  template <class Visit>
  [[gnu::always_inline]] void for_each_leap(Visit&& visit) const {
    for_each_way<Ways>([&](auto way) { visit(way, turns_[way]); });
    for (std::size_t i = Ways; i < leaps_.size(); ++i) visit(i, leaps_[i].turns);
  }

  [[nodiscard]] Set steps(const Set& cells) const {
    Set next{};
    for_each_way<Ways>([&](auto way) {
      next |= (cells & step_from_[way]).shifted(turns_[way].flips, turns_[way].step);
    });
    return next & room_;
  }

  /// One hop, whether or not its rung is there.
  [[nodiscard]] Set hops(const Set& cells) const {
    Set next{};
    for_each_leap([&](std::size_t i, const WayTurns& turns) {
      next |= (cells & leaps_[i].from).turned(turns.hop);
    });
    return next;
  }

  /// The cells, and all that chains over present rungs reach from them.
  [[nodiscard]] Set chains(Set cells, const Survey& survey) const {
    for (Set before{}; (cells - before).any();) {
      before = cells;
      for_each_leap([&](std::size_t i, const WayTurns& turns) {
        cells |= (cells & survey.open[i]).turned(turns.hop);
      });
    }
    return cells;
  }
  /// The same for one cell, which keeps to one plane.
  [[nodiscard]] Set chains_from(Slot slot, const Survey& survey) const {
    const int type = type_of(slot);
    Plane reached = Plane{1} << bit_of(slot);
    for (Plane before = 0; reached != before;) {
      before = reached;
      for_each_leap([&](std::size_t i, const WayTurns& turns) {
        reached |= rotated(reached & survey.open[i].planes[type], turns.hop);
      });
    }
    return Set::in_plane(type, reached);
  }

  // Moves can be taken back in this game, so the ways are traced from the goal outwards. The j-th
  // further man is home by the winner's turn j + spare, which limits the rivals' moves for its way.
  bool make_survey(const Set& men, const Set& occupied, const Means& means, Survey& survey) const {
    const Set rungs = occupied | goal_;
    for_each_leap([&](std::size_t i, const WayTurns& turns) {
      survey.open[i] = leaps_[i].from & rungs.unshifted(turns.flips, turns.step);
    });
    Set hopping = goal_;
    Set resting = goal_ | doorstep_;
    for (int& cost = survey.cost = 0;; ++cost) {
      survey.hopping[cost] = hopping = chains(hopping, survey);
      survey.resting[cost] = resting = resting | hopping;
      const int served = (men & resting).count();
      if (served >= means.needed) return true;
      if (cost >=
          means.spare + means.helpers_first + (served + means.spare) * means.helpers_a_round)
        return false;
      if (cost >= means.free_moves) return false;
      if (has_long_hops_ || cost == highest_cost) return true;
      hopping |= hops(hopping);
      if (means.spare == 0) continue;  // No man may stop on its way.
      hopping |= resting;
      resting |= steps(resting);
    }
  }

  /// The missing rungs of the cheapest ways from a slot. Another man that ends a move on any other
  /// cell leaves them no cheaper.
  [[nodiscard]] Set missing_rungs(int slot, const Survey& survey) const {
    Set rungs{};
    Set resting = Set::single(slot);
    Set hopping = resting;
    for (int rest = survey.cost - 1; rest >= 0; --rest) {
      const Set chained = chains(hopping, survey);
      hopping = resting = (chained | steps(resting)) & survey.resting[rest];
      for_each_leap([&](std::size_t i, const WayTurns& turns) {
        const Set to = (chained & leaps_[i].from).turned(turns.hop) & survey.hopping[rest];
        hopping |= to;
        rungs |= to.turned(-turns.hop).shifted(turns.flips, turns.step);
      });
    }
    // With eight ways, the one hop that stands for two over a rung is over a cell next to it.
    return Ways == max_ways ? rungs | steps(rungs) : rungs;
  }

  const Race* race_;
  const Board* board_;
  Set stops_;
  bool has_long_hops_;
  Set walls_{};
  Set room_{};  ///< Where a man may land.
  Set goal_{};
  Set doorstep_{};
  PerWay<Set> step_from_{};
  PerCell<Set> around_{};
  std::vector<Leap> leaps_;
};

}  // namespace

std::unique_ptr<const Ladders> Ladders::of(const Race& race) {
  const auto make = [&]<class Plane>(Plane) -> std::unique_ptr<const Ladders> {
    if (race.board().ways() == max_ways)
      return std::make_unique<PlaneLadders<Plane, max_ways>>(race);
    return std::make_unique<PlaneLadders<Plane, 6>>(race);
  };
  return race.board().is_wide() ? make(WidePlane{}) : make(NarrowPlane{});
}

}  // namespace pegstar::star
