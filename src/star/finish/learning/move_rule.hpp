// Demands that a step or a chain joins the two ends of a move, or that it is a forced pass.
//
// Until the position is known, every cell that may be occupied serves as a rung and every cell that
// may be empty as a landing. That only allows more. Once all is known it is the real rule.
#pragma once

#include <optional>

#include "star/finish/learning/hop_graph.hpp"
#include "star/finish/learning/knowledge.hpp"

namespace pegstar::star::learning {

/// Where the rules let an army go.
template <class Set>
struct Freedom {
  Set stops;
  Set landings;  ///< Within a chain. They include the stops.
  Set locked;    ///< A man here may only stop here.
};

template <class Set>
class MoveRule {
 public:
  struct Facts {
    Fact from;
    Fact to;
    Fact men;       ///< The mover's, before the move.
    Fact occupied;  ///< During the move. With short hops it may count the man on its start.
  };

  /// One of the cells is occupied before the move, and none of them is `usable`.
  struct Lack {
    enum Proof { sure_rung, fenced_start, fenced_end };

    Set cells;
    Set usable;
    int size;
    int move;
    Proof proof;
  };

  MoveRule(Knowledge<Set>& known, const Grid<Set>& grid, const Freedom<Set>& freedom, int number,
           const Facts& facts)
      : known_(&known), grid_(&grid), freedom_(freedom), number_(number), facts_(facts) {}

  [[nodiscard]] const Facts& facts() const { return facts_; }

  /// False on a contradiction.
  [[nodiscard]] bool enforce() const {
    const HopGraph<Set> graph = graph_over(rungs());
    const Set& from = known_->possible(facts_.from);
    const Set& to = known_->possible(facts_.to);
    if (!rule_out(facts_.to, to - near(from) - graph.chains(from, free()), no_start)) return false;
    const Set near_ends = near(to);
    if (!rule_out(facts_.from, from - near_ends - graph.chains(to, free()), no_end)) return false;
    if (!from.meets(near_ends)) demand_rungs(graph);
    return from.meets(grid_->cells()) || !has_sure_move() ||
           rule_out(facts_.from, from, needless_pass);
  }

  /// Calls `blame(fact, cells)` with reasons for ruling out these cells. The knowledge must be as
  /// it was then.
  template <class Blame>
  void explain(const Cause& cause, const Set& cells, Blame&& blame) const {
    if (cause.other == needless_pass) return explain_sure_move(blame);
    if (cause.other != needed_rung) {
      return blame_fence(fence_around(cells, graph_over(rungs())),
                         cause.other == no_start ? facts_.from : facts_.to, blame);
    }
    // Without the rung either end is fenced in, and the shorter fence teaches more.
    const HopGraph<Set> graph = graph_over(rungs() - cells);
    const std::array ends{facts_.from, facts_.to};
    const std::array fences{fence_around(known_->possible(ends[0]), graph),
                            fence_around(known_->possible(ends[1]), graph)};
    const int side = int{length_of(fences[1]) < length_of(fences[0])};
    blame_others(ends[side], blame);
    blame_fence(fences[side], ends[1 - side], blame);
  }

  /// A small one, unless the usable cells allow the move. They fence in either end, and the move
  /// must cross that fence over a gap, or start on a cell that is not usable.
  [[nodiscard]] std::optional<Lack> lack(const Set& usable) const {
    const auto lack_of = [&](const Set& cells, typename Lack::Proof proof) {
      return Lack{cells, usable, cells.count(), number_, proof};
    };
    const Set unusable_rungs = known_->sure(facts_.occupied) - usable;
    if (unusable_rungs.any()) return lack_of(Set::single(unusable_rungs.first()), Lack::sure_rung);
    const Set& from = known_->possible(facts_.from);
    const Set& to = known_->possible(facts_.to);
    const Set starts = from & (usable | grid_->pass());
    if (near(to).meets(starts)) return std::nullopt;
    const HopGraph<Set> graph = graph_over(rungs() & usable);
    if (graph.chains(to, free()).meets(starts)) return std::nullopt;
    const Fence at_end = fence_around(to, graph);
    const Lack one = lack_of((at_end.gaps & rungs()) | (at_end.ends & from), Lack::fenced_end);
    const Lack other =
        lack_of((fence_around(starts, graph).gaps & rungs()) | (from - starts), Lack::fenced_start);
    return other.size < one.size ? other : one;
  }

  template <class Blame>
  void explain(const Lack& lack, Blame&& blame) const {
    if (lack.proof == Lack::sure_rung) return blame(denial(facts_.occupied), lack.cells);
    const auto [end, other_end] = lack.proof == Lack::fenced_start
                                      ? std::pair(facts_.from, facts_.to)
                                      : std::pair(facts_.to, facts_.from);
    Set fenced = known_->possible(end);
    if (lack.proof == Lack::fenced_start) fenced -= lack.cells;
    blame_others(end, blame);
    blame_fence(fence_around(fenced, graph_over(rungs() & lack.usable)), other_end, blame);
  }

 private:
  enum Finding { no_start, no_end, needed_rung, needless_pass };

  /// A move from some cells has its other end among `ends`, as long as the `gaps` are empty and the
  /// `blocks` occupied.
  struct Fence {
    Set ends;
    Set gaps;
    Set blocks;
  };

  [[nodiscard]] const Set& rungs() const { return known_->possible(facts_.occupied); }
  [[nodiscard]] Set free() const {
    return known_->possible(denial(facts_.occupied)) & freedom_.landings;
  }
  [[nodiscard]] HopGraph<Set> graph_over(const Set& rungs) const {
    return {*grid_, rungs, known_->possible(denial(facts_.occupied))};
  }
  /// The other ends that need no hop.
  [[nodiscard]] Set near(const Set& ends) const {
    return grid_->steps(ends) | (ends & grid_->pass());
  }
  [[nodiscard]] Cause cause_of(Finding finding) const {
    return {Cause::Kind::move, number_, finding};
  }
  [[nodiscard]] bool rule_out(Fact fact, const Set& cells, Finding finding) const {
    return known_->rule_out(fact, cells, cause_of(finding));
  }

  // A hop to a cell that is met anyhow needs no reason against it.
  [[nodiscard]] Fence fence_around(const Set& ends, const HopGraph<Set>& graph) const {
    const Set met = graph.chains(ends, free());
    const auto [gaps, blocks] = graph.obstacles(ends | (met & free()), met);
    return {met | near(ends), gaps, blocks | ((met & freedom_.landings) - free() - ends)};
  }
  [[nodiscard]] int length_of(const Fence& fence) const {
    return (((fence.gaps - rungs()) & known_->at_first(facts_.occupied)) |
            (fence.blocks & known_->at_first(denial(facts_.occupied))))
        .count();
  }

  /// Blames what is known to stand of a fence.
  template <class Blame>
  void blame_fence(const Fence& fence, Fact other_end, Blame&& blame) const {
    blame(other_end, fence.ends - known_->possible(other_end));
    blame(facts_.occupied, fence.gaps - rungs());
    blame(denial(facts_.occupied), fence.blocks);
  }
  /// Blames that the end is on none of its other cells.
  template <class Blame>
  void blame_others(Fact end, Blame&& blame) const {
    blame(end, known_->cells(end) - known_->possible(end));
  }

  /// A rung that every chain uses is on any one of them.
  void demand_rungs(const HopGraph<Set>& graph) const {
    const Set& from = known_->possible(facts_.from);
    const Set& to = known_->possible(facts_.to);
    (graph.rungs_of_a_chain(to, free(), from) & known_->open(facts_.occupied))
        .for_each([&](Slot slot) {
          const Set rung = Set::single(slot);
          if (!graph_over(rungs() - rung).chains(to, free()).meets(from))
            known_->rule_out(denial(facts_.occupied), rung, cause_of(needed_rung));
        });
  }

  [[nodiscard]] bool has_sure_move() const {
    const Set empty = known_->sure(denial(facts_.occupied));
    bool has_move = false;
    known_->sure(facts_.men).for_each([&](Slot slot) {
      if (has_move) return;
      const Set man = Set::single(slot);
      const HopGraph<Set> graph(*grid_, known_->sure(facts_.occupied) - man, empty | man);
      has_move =
          (grid_->steps(man) | graph.chains(man, empty & freedom_.landings))
              .meets(empty & (man.meets(freedom_.locked) ? freedom_.locked : freedom_.stops));
    });
    return has_move;
  }

  /// Nearly always there is a step, and two cells tell of it.
  template <class Blame>
  void explain_sure_move(Blame&& blame) const {
    const Set men = known_->sure(facts_.men) - freedom_.locked;
    const Set ends = grid_->steps(men) & known_->sure(denial(facts_.occupied)) & freedom_.stops;
    if (ends.any()) {
      const Set end = Set::single(ends.first());
      blame(facts_.occupied, end);
      blame(denial(facts_.men), Set::single((grid_->steps(end) & men).first()));
      return;
    }
    for (const Fact fact : {denial(facts_.men), facts_.occupied, denial(facts_.occupied)})
      blame(fact, grid_->cells() - known_->possible(fact));
  }

  Knowledge<Set>* known_;
  const Grid<Set>* grid_;
  Freedom<Set> freedom_;
  int number_;
  Facts facts_;
};

}  // namespace pegstar::star::learning
