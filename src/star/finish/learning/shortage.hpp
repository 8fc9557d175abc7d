// Counts the cells that must still gain a man against the moves that can bring one. Clauses cannot
// count: alone, they would try every way to share out three rungs among two moves.
//
// A move is *open* while it may end on more than one cell outside the goal. A cell is *usable*
// while it may be occupied without the help of an open move. A move that the usable cells do not
// allow has a *lack*: a set of other cells, on one of which an earlier open move must end. Once
// that set counts as usable the move may have another lack, and so may the other moves. No two
// lacks share a cell, so each takes a move of its own. These are the disjoint landmarks of Helmert
// and Domshlak, "Landmarks, critical paths and abstractions" (ICAPS 2009).
#pragma once

#include "star/finish/learning/move_rule.hpp"

namespace pegstar::star::learning {

template <class Set>
class Shortage {
 public:
  Shortage(Knowledge<Set>& known, const std::vector<MoveRule<Set>>& moves)
      : known_(&known), moves_(&moves) {}

  /// Only these cells are counted. All others are always usable, which only allows more.
  void count_on(const Set& cells) { counted_ = cells; }

  /// False on a contradiction.
  [[nodiscard]] bool enforce() {
    find_usable();
    find_lacks();
    Set lacked{};
    for (auto end = lacks_.begin(); end != lacks_.end();) {
      const int deadline = end->move;
      for (; end != lacks_.end() && end->move == deadline; ++end) lacked |= end->cells;
      const std::span<const Lack> lacks(lacks_.begin(), end);
      std::size_t suppliers = 0;
      Set elsewhere{};
      for (int move = 0; move < deadline; ++move) {
        if (!can_supply(move, lacked)) continue;
        ++suppliers;
        elsewhere |= known_->possible(facts(move).to) - lacked;
      }
      if (suppliers < lacks.size()) {
        const Fact from = facts(deadline).from;
        return known_->rule_out(from, known_->possible(from), record_reasons(lacks, lacked));
      }
      if (suppliers == lacks.size() && elsewhere.any()) return use_all_moves(lacks, lacked);
    }
    return true;
  }

  [[nodiscard]] std::span<const Term<Set>> reasons(const Cause& cause) const {
    return std::span(terms_).subspan(cause.one, cause.other);
  }

 private:
  using Lack = typename MoveRule<Set>::Lack;

  [[nodiscard]] const auto& facts(int move) const { return (*moves_)[move].facts(); }
  [[nodiscard]] bool is_open(int move) const {
    const Set ends = known_->possible(facts(move).to) & counted_;
    return ends.any() && !ends.is_single();
  }
  [[nodiscard]] bool can_supply(int move, const Set& cells) const {
    return known_->possible(facts(move).to).meets(cells) && is_open(move);
  }

  void find_usable() {
    usable_.clear();
    for (int move = 0; move < std::ssize(*moves_); ++move) {
      Set usable = known_->cells(facts(move).occupied);
      if (move > 0) {
        usable =
            (usable - counted_) | (usable_.back() & known_->possible(facts(move - 1).occupied));
        if (!is_open(move - 1)) usable |= known_->possible(facts(move - 1).to);
      }
      usable_.push_back(usable);
    }
  }

  /// In the order of their moves. Small ones are taken first, since they leave room for the most.
  void find_lacks() {
    lacks_.clear();
    candidates_.clear();
    Set lacked{};
    const auto ask = [&](int move) {
      const std::optional<Lack> lack = (*moves_)[move].lack(usable_[move] | lacked);
      if (lack && lack->size > 0) candidates_.push_back(*lack);
    };
    for (int move = 1; move < std::ssize(*moves_); ++move) ask(move);
    while (!candidates_.empty()) {
      const auto least = std::ranges::min_element(
          candidates_, {}, [](const Lack& lack) { return std::pair(lack.size, lack.move); });
      const Lack lack = std::exchange(*least, candidates_.back());
      candidates_.pop_back();
      if (!lack.cells.meets(lacked)) {
        lacked |= lack.cells;
        lacks_.insert(std::ranges::upper_bound(lacks_, lack.move, {}, &Lack::move), lack);
      }
      ask(lack.move);
    }
  }

  /// With no move to spare, each that can end on a lacked cell must.
  bool use_all_moves(std::span<const Lack> lacks, const Set& lacked) {
    const Cause cause = record_reasons(lacks, lacked);
    for (int move = 0; move < lacks.back().move; ++move) {
      const Fact to = facts(move).to;
      if (can_supply(move, lacked) && !known_->rule_out(to, known_->cells(to) - lacked, cause))
        return false;
    }
    return true;
  }

  // Each lacked cell is followed back to when it last was usable: it was empty then, and since then
  // only the suppliers may have ended on it.
  Cause record_reasons(std::span<const Lack> lacks, const Set& lacked) {
    while (!records_.empty() && records_.back().trail >= known_->trail().size()) {
      terms_.resize(records_.back().start);
      records_.pop_back();
    }
    const std::size_t start = terms_.size();
    records_.push_back({known_->trail().size(), start});
    const auto blame = [&](Fact fact, const Set& cells) {
      if (cells.meets(known_->at_first(fact))) terms_.push_back({cells, fact});
    };
    Set followed{};
    for (int move = lacks.back().move; move >= 0; --move) {
      if (!can_supply(move, lacked)) blame(facts(move).to, followed);
      blame(facts(move).occupied, followed & usable_[move]);
      followed -= usable_[move];
      for (; !lacks.empty() && lacks.back().move == move; lacks = lacks.first(lacks.size() - 1)) {
        followed |= lacks.back().cells;
        (*moves_)[move].explain(lacks.back(), blame);
      }
    }
    return {Cause::Kind::shortage, static_cast<int>(start),
            static_cast<int>(terms_.size() - start)};
  }

  /// The reasons from `start` on are for what was ruled out when the trail was so long.
  struct Record {
    std::size_t trail;
    std::size_t start;
  };

  Knowledge<Set>* known_;
  const std::vector<MoveRule<Set>>* moves_;
  Set counted_{};
  std::vector<Set> usable_;  ///< Before each move.
  std::vector<Lack> lacks_;
  std::vector<Lack> candidates_;  ///< The next lack of each move that has one.
  std::vector<Term<Set>> terms_;
  std::vector<Record> records_;
};

}  // namespace pegstar::star::learning
