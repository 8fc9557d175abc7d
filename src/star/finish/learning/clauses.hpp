// A *clause* says that one of its terms holds. A *literal* is one fact of one cell.
//
// As in Moskewicz and others, "Chaff: engineering an efficient SAT solver" (DAC 2001), a clause is
// looked at only when one of its two watched literals is ruled out. Here all the literals of a
// unique fact count as one, so a clause that is left with them rules out that fact's other cells.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "star/finish/learning/knowledge.hpp"

namespace pegstar::star::learning {

template <class Set>
struct Learnt {
  std::vector<Term<Set>> terms;
  int depths = 0;  ///< The number of choices after which some of its literals were ruled out.
};

template <class Set>
class Clauses {
 public:
  using Literal = unsigned;
  static constexpr Literal no_literal = ~0U;
  static Literal literal_of(Fact fact, Slot slot) { return fact * Set::slots + slot; }

  explicit Clauses(Knowledge<Set>& known) : known_(&known) {}

  /// Before any choice. The terms have different facts. False on a contradiction.
  bool add(std::span<const Term<Set>> terms, int depths = 0) {
    watched_.resize(known_->facts());
    watches_.resize(known_->facts() * std::size_t{Set::slots});
    if (std::ranges::any_of(terms, [&](const Term<Set>& term) { return is_met(term); }))
      return true;
    const std::size_t start = terms_.size();
    for (const auto& [cells, fact] : terms) {
      if (cells.meets(known_->possible(fact)))
        terms_.push_back({cells & known_->possible(fact), fact});
    }
    if (terms_.size() == start) return false;
    const int number = close(start, depths);
    const Literal first = literal_of(terms_[start].fact, terms_[start].cells.first());
    const Literal second = possible_besides(clauses_[number], first);
    if (second == no_literal) return enforce(number, first);
    watch_both(number, first, second);
    return true;
  }

  /// All but `last` is ruled out, and `second` latest, if there is any. False on a contradiction.
  bool learn(const Learnt<Set>& clause, Literal last, Literal second) {
    const std::size_t start = terms_.size();
    terms_.insert(terms_.end(), clause.terms.begin(), clause.terms.end());
    const int number = close(start, clause.depths);
    if (second != no_literal) watch_both(number, last, second);
    return enforce(number, last);
  }

  /// Follows up cells that have been ruled out. False on a contradiction.
  bool propagate(Fact fact, const Set& lost) {
    if (!lost.meets(watched_[fact])) return true;
    std::size_t woken = 0;
    (lost & watched_[fact]).for_each([&](Slot slot) {
      woken = wake(literal_of(fact, slot), woken);
    });
    bool is_sound = true;
    for (const auto [number, literal] : std::span(woken_).first(woken)) {
      Clause& clause = clauses_[number];
      const Literal other = clause.watched ^ literal;
      Literal next = literal;
      if (is_sound && !is_sure(other)) next = possible_besides(clause, other);
      if (next == no_literal) {
        is_sound = enforce(number, other);
        next = literal;
      }
      clause.watched = other ^ next;
      watch(number, next, other);
    }
    return is_sound;
  }

  /// Whether `holds(fact, cells)` for all that was ruled out when the clause became this cause.
  template <class Holds>
  [[nodiscard]] bool all_reasons(const Cause& cause, Holds&& holds) const {
    return std::ranges::all_of(terms_of(clauses_[cause.one]), [&](const Term<Set>& term) {
      return holds(term.fact, besides(term, cause.other));
    });
  }
  void mark_used(int number) { clauses_[number].is_used = true; }

  /// Before any choice. Forgets half of the learnt clauses that were not used since the last time:
  /// those that span the most choices (Audemard and Simon, IJCAI 2009). False on a contradiction.
  bool forget_some() {
    const std::vector<Term<Set>> terms = std::exchange(terms_, {});
    std::vector<Clause> clauses = std::exchange(clauses_, {});
    const auto is_kept = [](const Clause& clause) { return clause.is_used || clause.depths == 0; };
    const auto unused = std::ranges::stable_partition(clauses, is_kept);
    std::ranges::stable_sort(unused, [](const Clause& one, const Clause& other) {
      return std::pair(one.depths, other.start) < std::pair(other.depths, one.start);
    });
    clauses.resize(clauses.size() - unused.size() / 2);
    for (std::vector<Watch>& watches : watches_) watches.clear();
    terms_.reserve(terms.size());
    return std::ranges::all_of(clauses, [&](const Clause& clause) {
      return add(std::span(terms).subspan(clause.start, clause.size), clause.depths);
    });
  }

  /// With room to grow, and for the copy that `forget_some` makes.
  [[nodiscard]] std::size_t bytes() const {
    return 3 * (terms_.size() * sizeof(Term<Set>) + clauses_.size() * 2 * sizeof(Clause)) +
           watches_.capacity() * sizeof(watches_[0]);
  }

 private:
  struct Clause {
    std::uint32_t start;
    std::uint32_t size;
    Literal watched;       ///< The exclusive or of the two.
    std::uint16_t depths;  ///< 0 for a clause that was given.
    bool is_used;
  };
  struct Watch {
    int clause;
    Literal literal;
  };

  static Fact fact_in(Literal literal) { return literal / Set::slots; }
  static Slot slot_in(Literal literal) { return literal % Set::slots; }
  [[nodiscard]] bool is_sure(Literal literal) const {
    return !known_->possible(denial(fact_in(literal))).test(slot_in(literal));
  }
  [[nodiscard]] bool is_met(const Term<Set>& term) const {
    return term.cells.meets(known_->sure(term.fact)) ||
           (known_->is_unique(term.fact) && !(known_->possible(term.fact) - term.cells).any());
  }
  [[nodiscard]] std::span<const Term<Set>> terms_of(const Clause& clause) const {
    return {terms_.data() + clause.start, clause.size};
  }
  /// The term's cells, but for those that count as one with the literal.
  [[nodiscard]] Set besides(const Term<Set>& term, Literal literal) const {
    if (term.fact != fact_in(literal)) return term.cells;
    return known_->is_unique(term.fact) ? Set{} : term.cells - Set::single(slot_in(literal));
  }
  /// The term that has it goes first, since it is the likeliest to serve again.
  Literal possible_besides(const Clause& clause, Literal literal) {
    for (Term<Set>& term : std::span(terms_).subspan(clause.start, clause.size)) {
      if (!term.cells.meets(known_->possible(term.fact))) continue;
      const Set cells = besides(term, literal) & known_->possible(term.fact);
      if (!cells.any()) continue;
      const Literal found = literal_of(term.fact, cells.first());
      std::swap(term, terms_[clause.start]);
      return found;
    }
    return no_literal;
  }

  int close(std::size_t start, int depths) {
    clauses_.push_back({static_cast<std::uint32_t>(start),
                        static_cast<std::uint32_t>(terms_.size() - start), 0,
                        static_cast<std::uint16_t>(depths), false});
    return static_cast<int>(clauses_.size()) - 1;
  }
  void watch(int number, Literal literal, Literal shortcut) {
    watches_[literal].push_back({number, shortcut});
    watched_[fact_in(literal)] |= Set::single(slot_in(literal));
  }
  void watch_both(int number, Literal one, Literal other) {
    clauses_[number].watched = one ^ other;
    watch(number, one, other);
    watch(number, other, one);
  }

  bool enforce(int number, Literal last) {
    const Fact fact = fact_in(last);
    const Cause cause{Cause::Kind::clause, number, static_cast<int>(last)};
    if (!known_->is_unique(fact))
      return known_->rule_out(denial(fact), Set::single(slot_in(last)), cause);
    const auto term = std::ranges::find(terms_of(clauses_[number]), fact, &Term<Set>::fact);
    return known_->rule_out(fact, known_->possible(fact) - term->cells, cause);
  }

  /// Moves the watches that need a look to `woken_`, after so many others, and returns their total.
  /// It has no branch to mispredict, and the clauses are fetched meanwhile.
  std::size_t wake(Literal lost, std::size_t woken) {
    std::vector<Watch>& watches = watches_[lost];
    if (woken_.size() < woken + watches.size()) woken_.resize(2 * (woken + watches.size()));
    std::size_t kept = 0;
    for (const Watch it : watches) {
      const bool sleeps = is_sure(it.literal);
      watches[kept] = it;
      woken_[woken] = {it.clause, lost};
      __builtin_prefetch(&terms_[clauses_[sleeps ? 0 : it.clause].start]);
      kept += std::size_t{sleeps};
      woken += std::size_t{!sleeps};
    }
    watches.resize(kept);
    if (kept == 0) watched_[fact_in(lost)] -= Set::single(slot_in(lost));
    return woken;
  }

  Knowledge<Set>* known_;
  std::vector<Term<Set>> terms_;
  std::vector<Clause> clauses_;
  /// By literal. Each has another literal of its clause, and sleeps while that is sure.
  std::vector<std::vector<Watch>> watches_;
  std::vector<Watch> woken_;  ///< Each with the literal that it has lost.
  std::vector<Set> watched_;  ///< By fact: no other cell has a watch.
};

}  // namespace pegstar::star::learning
