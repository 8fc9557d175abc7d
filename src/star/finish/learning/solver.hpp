// Draws all the conclusions that follow from each choice, and learns from each contradiction.
#pragma once

#include <initializer_list>

#include "budget/control.hpp"
#include "star/finish/learning/lesson.hpp"

namespace pegstar::star::learning {

enum class Verdict { undecided, found, refuted };

template <class Set>
class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] Knowledge<Set>& known() { return known_; }
  [[nodiscard]] const std::vector<MoveRule<Set>>& moves() const { return moves_; }
  /// The removals that it has followed up, which is a measure of its time.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] std::size_t bytes() const { return clauses_.bytes(); }

  Fact add_fact(const Set& cells, bool is_unique = false) {
    const Fact fact = known_.add_fact(cells, is_unique);
    links_.resize(known_.facts());
    return fact;
  }
  void forbid(Fact fact, const Set& cells) { is_refuted_ |= !known_.rule_out(fact, cells, {}); }
  /// The facts must differ.
  void add_clause(std::initializer_list<Term<Set>> terms) {
    is_refuted_ = is_refuted_ || !clauses_.add(terms);
  }
  /// One of the facts is true of each cell that they all have.
  void add_rule(Fact one, Fact other, Fact third = no_fact) {
    links_[one].rules.push_back({other, third});
    links_[other].rules.push_back({one, third});
    if (third != no_fact) links_[third].rules.push_back({one, other});
  }
  void add_move(const Grid<Set>& grid, const Freedom<Set>& freedom,
                const typename MoveRule<Set>::Facts& facts) {
    const int number = static_cast<int>(moves_.size());
    moves_.emplace_back(known_, grid, freedom, number, facts);
    is_stale_.push_back(1);
    for (const Fact fact :
         {facts.from, facts.to, facts.occupied, denial(facts.occupied), denial(facts.men)})
      links_[fact].moves.push_back(number);
  }

  /// From now on it also counts the moves that can bring men to these cells.
  void count_on(const Set& cells) { shortage_.count_on(cells); }

  /// Forgets until it takes no more than so many bytes, as far as that can be done.
  void shrink_to(std::size_t most) {
    constexpr int most_halvings = 8;
    for (int i = 0; i < most_halvings && bytes() > most; ++i) {
      take_back_all();
      is_refuted_ = is_refuted_ || !clauses_.forget_some();
    }
  }

  /// The clauses that `search` has learnt since the last call.
  std::vector<Learnt<Set>> take_news() { return std::exchange(news_, {}); }
  /// Takes the news of a solver that was given the same facts, rules and clauses.
  void hear(const std::vector<Learnt<Set>>& news) {
    take_back_all();
    for (const auto& [terms, depths] : news)
      is_refuted_ = is_refuted_ || !clauses_.add(terms, depths);
  }

  /// Starts afresh, but for what it has learnt, and goes on for so many contradictions.
  /// `chooser.choose()` makes a choice or returns false; `chooser.note(terms)` hears what was
  /// blamed.
  template <class Chooser>
  Verdict search(int contradictions, Chooser& chooser, const budget::Control& control) {
    take_back_all();
    is_refuted_ = is_refuted_ || !propagate() || !forget_if_due();
    while (!is_refuted_) {
      for (bool is_sound = propagate(); !is_sound; is_sound = lesson_.apply() && propagate()) {
        is_refuted_ = !lesson_.draw();
        if (is_refuted_) return Verdict::refuted;
        done_ = known_.trail().size();
        std::ranges::fill(is_stale_, 0);
        chooser.note(lesson_.involved());
        news_.push_back(lesson_.clause());
        --contradictions;
        --until_forgetting_;
      }
      control.check();
      if (contradictions <= 0) return Verdict::undecided;
      if (!chooser.choose()) return Verdict::found;
    }
    return Verdict::refuted;
  }

 private:
  /// What a fact takes part in.
  struct Links {
    std::vector<std::array<Fact, 2>> rules;  ///< By their other facts.
    std::vector<int> moves;
  };

  void take_back_all() {
    while (known_.depth() > 0) known_.take_back();
    done_ = std::min(done_, known_.trail().size());
  }

  // Old clauses recognise positions that other orders of moves lead to, so ever more are kept.
  bool forget_if_due() {
    if (until_forgetting_ > 0) return true;
    until_forgetting_ = forgetting_period_ += 100;
    return clauses_.forget_some();
  }

  /// The moves and their count cost the most, so they come last. False on a contradiction.
  bool propagate() {
    while (true) {
      for (; done_ < known_.trail().size(); ++work_) {
        if (!follow(known_.trail()[done_++])) return false;
      }
      const auto stale = std::ranges::find(is_stale_, 1);
      if (stale == is_stale_.end()) {
        if (!shortage_.enforce()) return false;
        if (done_ == known_.trail().size()) return true;
        continue;
      }
      *stale = 0;
      if (!moves_[stale - is_stale_.begin()].enforce()) return false;
    }
  }

  /// Takes a copy, since the trail grows.
  bool follow(const typename Knowledge<Set>::Removal removal) {
    using Kind = Cause::Kind;
    const Set& lost = removal.cells;
    const Fact fact = removal.fact;
    // A move has already drawn the conclusions from what it says of its own ends.
    if (removal.cause.kind != Kind::move || !known_.is_unique(fact)) {
      for (const int move : links_[fact].moves) is_stale_[move] = 1;
    }
    if (known_.is_unique(fact) && known_.possible(fact).is_single() &&
        !known_.rule_out(denial(fact), known_.possible(fact), {Kind::last_left}))
      return false;
    if (known_.is_unique(denial(fact)) &&
        !known_.rule_out(denial(fact), known_.cells(fact) - Set::single(lost.first()),
                         {Kind::elsewhere, lost.first()}))
      return false;
    const auto demand = [&](Fact left, Fact gone) {
      return known_.rule_out(denial(left), lost - known_.possible(gone), {Kind::rule, fact, gone});
    };
    for (const auto [one, other] : links_[fact].rules) {
      if (other == no_fact ? !demand(one, fact) : !demand(one, other) || !demand(other, one))
        return false;
    }
    return clauses_.propagate(fact, lost);
  }

  Knowledge<Set> known_;
  Clauses<Set> clauses_{known_};
  std::vector<MoveRule<Set>> moves_;
  Shortage<Set> shortage_{known_, moves_};
  Lesson<Set> lesson_{known_, clauses_, moves_, shortage_};
  std::vector<Links> links_;
  std::vector<Learnt<Set>> news_;
  std::vector<std::uint8_t> is_stale_;  ///< By move: whether more is known since it was enforced.
  std::size_t done_ = 0;                ///< So much of the trail has been followed up.
  std::uint64_t work_ = 0;
  int forgetting_period_ = 500;
  int until_forgetting_ = forgetting_period_;
  bool is_refuted_ = false;
};

}  // namespace pegstar::star::learning
