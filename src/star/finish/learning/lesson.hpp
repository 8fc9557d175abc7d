// Turns a contradiction into a clause that rules it out in every game, after Marques-Silva and
// Sakallah, "GRASP: a search algorithm for propositional satisfiability" (IEEE Trans. Computers,
// 1999).
//
// The *blamed* literals are ruled out, and no legal game has them all false. Putting its reasons in
// the place of one keeps that so. This goes on until one is left of those since the last choice.
#pragma once

#include "star/finish/learning/clauses.hpp"
#include "star/finish/learning/shortage.hpp"

namespace pegstar::star::learning {

template <class Set>
class Lesson {
 public:
  Lesson(Knowledge<Set>& known, Clauses<Set>& clauses, const std::vector<MoveRule<Set>>& moves,
         const Shortage<Set>& shortage)
      : known_(&known), clauses_(&clauses), moves_(&moves), shortage_(&shortage) {}

  /// Takes back choices until the clause says something new. False if no choice is to blame.
  bool draw() {
    if (known_->depth() == 0) return false;
    blamed_.assign(known_->facts(), Set{});
    involved_.clear();
    const Removal& last = known_->trail().back();
    const Set clashes = last.cells - known_->possible(denial(last.fact));
    const Set cells = clashes.any() ? Set::single(clashes.first()) : known_->cells(last.fact);
    blame(last.fact, cells);
    if (clashes.any()) blame(denial(last.fact), cells);
    do {
      resolve_last();
      if (known_->depth() == 0) return false;
    } while (!is_last_alone());
    const Removal& turn = known_->trail().back();
    last_ = Clauses<Set>::literal_of(turn.fact, (turn.cells & blamed_[turn.fact]).first());
    const int depth = drop_implied(turn.fact);
    while (known_->depth() > depth) known_->take_back();
    clause_.terms.clear();
    for (Fact fact = 0; fact < known_->facts(); ++fact) {
      if (blamed_[fact].any()) clause_.terms.push_back({blamed_[fact], fact});
    }
    return true;
  }

  /// Adds the clause and enforces it. False on a contradiction.
  bool apply() { return clauses_->learn(clause_, last_, second_); }

  [[nodiscard]] const Learnt<Set>& clause() const { return clause_; }
  /// All that was blamed on the way.
  [[nodiscard]] const std::vector<Term<Set>>& involved() const { return involved_; }

 private:
  using Removal = typename Knowledge<Set>::Removal;
  using Literal = typename Clauses<Set>::Literal;

  /// What is ruled out before any choice is so in every game, and needs no blame.
  void blame(Fact fact, const Set& cells) {
    const Set fresh = (cells & known_->at_first(fact)) - blamed_[fact];
    if (!fresh.any()) return;
    blamed_[fact] |= fresh;
    involved_.push_back({fresh, fact});
  }

  /// Whether `holds(fact, cells)` for each reason of a removal. Those of a move are not on record.
  template <class Holds>
  [[nodiscard]] bool all_reasons(const Removal& removal, const Set& cells, Holds&& holds) const {
    const Cause& cause = removal.cause;
    const Fact unique = denial(removal.fact);
    switch (cause.kind) {
      case Cause::Kind::rule: return holds(cause.one, cells) && holds(cause.other, cells);
      case Cause::Kind::last_left: return holds(unique, known_->cells(unique) - cells);
      case Cause::Kind::elsewhere: return holds(unique, Set::single(cause.one));
      case Cause::Kind::clause: return clauses_->all_reasons(cause, holds);
      case Cause::Kind::shortage:
        return std::ranges::all_of(shortage_->reasons(cause), [&](const Term<Set>& term) {
          return holds(term.fact, term.cells);
        });
      default: return false;
    }
  }

  void resolve_last() {
    const Removal removal = known_->trail().back();
    known_->take_back();
    const Set cells = removal.cells & blamed_[removal.fact];
    if (!cells.any()) return;
    blamed_[removal.fact] -= cells;
    const auto blames = [&](Fact fact, const Set& reasons) {
      blame(fact, reasons);
      return true;
    };
    const Cause& cause = removal.cause;
    if (cause.kind == Cause::Kind::clause) clauses_->mark_used(cause.one);
    if (!all_reasons(removal, cells, blames)) (*moves_)[cause.one].explain(cause, cells, blames);
  }

  /// Whether the last removal is blamed, and nothing else since the last choice. A choice always is
  /// alone, so none is ever resolved.
  [[nodiscard]] bool is_last_alone() const {
    const auto recent = std::span(known_->trail()).subspan(known_->start_of(known_->depth()));
    const Fact fact = recent.back().fact;
    const Set cells = recent.back().cells & blamed_[fact];
    const bool is_unique = known_->is_unique(fact);
    if (!cells.any() || (!is_unique && !cells.is_single())) return false;
    return std::none_of(recent.rbegin() + 1, recent.rend(), [&](const Removal& it) {
      return it.cells.meets(blamed_[it.fact]) && !(is_unique && it.fact == fact);
    });
  }

  /// Drops the older literals that follow from the others, and returns the depth at which the
  /// clause is left with `last_`.
  int drop_implied(Fact last_fact) {
    doubtful_.clear();
    for (Fact fact = 0; fact < known_->facts(); ++fact) doubtful_.push_back(known_->at_first(fact));
    const auto is_implied = [&](Fact fact, const Set& it) { return !it.meets(doubtful_[fact]); };
    int depth = 0;
    clause_.depths = 1;
    second_ = Clauses<Set>::no_literal;
    const std::size_t end = known_->start_of(known_->depth());
    for (std::size_t place = known_->start_of(1); place < end; ++place) {
      const Removal& removal = known_->trail()[place];
      const auto& [cells, fact, cause, since] = removal;
      Set implied{};
      if (cause.kind == Cause::Kind::rule) {
        implied = cells - doubtful_[cause.one] - doubtful_[cause.other];
      } else if (all_reasons(removal, cells, is_implied)) {
        implied = cells;
      }
      blamed_[fact] -= implied;
      const Set kept = cells & blamed_[fact];
      doubtful_[fact] -= implied | kept;
      if (!kept.any() || (fact == last_fact && known_->is_unique(fact))) continue;
      clause_.depths += int{std::exchange(depth, since) != since};
      second_ = Clauses<Set>::literal_of(fact, kept.first());
    }
    return depth;
  }

  Knowledge<Set>* known_;
  Clauses<Set>* clauses_;
  const std::vector<MoveRule<Set>>* moves_;
  const Shortage<Set>* shortage_;
  std::vector<Set> blamed_;    ///< By fact.
  std::vector<Set> doubtful_;  ///< By fact: not yet known to be ruled out by the blamed.
  std::vector<Term<Set>> involved_;
  Learnt<Set> clause_;
  Literal last_ = 0;
  Literal second_ = 0;
};

}  // namespace pegstar::star::learning
