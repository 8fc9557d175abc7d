// What a search knows of a game that it has only partly chosen, and how it came to know it.
//
// A *fact* is true or false of each cell, such as "it is occupied after move 3". All knowledge has
// one form: the set of cells of which a fact is still possible. A fact is sure of a cell once its
// denial is not possible there. So one word operation draws a conclusion for many cells.
#pragma once

#include <cstdint>
#include <vector>

#include "star/rules/plane_set.hpp"

namespace pegstar::star::learning {

using Fact = int;
inline constexpr Fact no_fact = -1;
constexpr Fact denial(Fact fact) { return fact ^ 1; }

/// Says that the fact is true of at least one of the cells.
template <class Set>
struct Term {
  Set cells;
  Fact fact;
};

/// Why some cells were ruled out.
struct Cause {
  enum class Kind {
    choice,
    rule,       ///< Facts `one` and `other` are ruled out there, and one of the three must hold.
    last_left,  ///< A unique fact is possible nowhere else.
    elsewhere,  ///< A unique fact is sure of slot `one`.
    clause,     ///< Number `one` can only be met by its literal `other`.
    move,       ///< Move number `one` must be legal. `other` tells how that follows.
    shortage    ///< No move is to spare. The reasons start at `one`, and are `other` terms.
  };
  Kind kind = Kind::choice;
  int one = 0;
  int other = 0;
};

template <class Set>
class Knowledge {
 public:
  struct Removal {
    Set cells{};
    Fact fact = no_fact;
    Cause cause;
    int depth = 0;
  };

  /// A *unique* fact is true of exactly one of its cells.
  Fact add_fact(const Set& cells, bool is_unique) {
    for (const bool is_denial : {false, true}) {
      for (std::vector<Set>* sets : {&cells_, &at_first_, &possible_}) sets->push_back(cells);
      is_unique_.push_back(is_unique && !is_denial ? 1 : 0);
    }
    return facts() - 2;
  }

  [[nodiscard]] int facts() const { return static_cast<int>(possible_.size()); }
  [[nodiscard]] bool is_unique(Fact fact) const { return is_unique_[fact] != 0; }
  [[nodiscard]] const Set& cells(Fact fact) const { return cells_[fact]; }
  [[nodiscard]] const Set& possible(Fact fact) const { return possible_[fact]; }
  [[nodiscard]] Set sure(Fact fact) const { return cells_[fact] - possible_[denial(fact)]; }
  [[nodiscard]] Set open(Fact fact) const { return possible_[fact] & possible_[denial(fact)]; }
  /// What was possible before the first choice.
  [[nodiscard]] const Set& at_first(Fact fact) const { return at_first_[fact]; }

  /// False on a contradiction, which is then the last of the `trail`.
  bool rule_out(Fact fact, const Set& cells, Cause cause) {
    const Set lost = cells & possible_[fact];
    return !lost.any() || remove(fact, lost, cause);
  }
  /// Must leave the fact or its denial possible.
  void choose_against(Fact fact, const Set& cells) {
    choices_.push_back(trail_.size());
    rule_out(fact, cells, {});
  }

  [[nodiscard]] const std::vector<Removal>& trail() const { return trail_; }
  /// The number of choices in force.
  [[nodiscard]] int depth() const { return static_cast<int>(choices_.size()); }
  /// The place in the trail of a choice, counted from 1.
  [[nodiscard]] std::size_t start_of(int choice) const { return choices_[choice - 1]; }
  /// Only for what followed from a choice.
  void take_back() {
    possible_[trail_.back().fact] |= trail_.back().cells;
    trail_.pop_back();
    if (trail_.size() == choices_.back()) choices_.pop_back();
  }

 private:
  bool remove(Fact fact, const Set& lost, Cause cause) {
    trail_.push_back({lost, fact, cause, depth()});
    possible_[fact] -= lost;
    if (choices_.empty()) at_first_[fact] = possible_[fact];
    return !(lost - possible_[denial(fact)]).any() && (!is_unique(fact) || possible_[fact].any());
  }

  std::vector<Set> cells_;
  std::vector<Set> at_first_;
  std::vector<Set> possible_;
  std::vector<std::uint8_t> is_unique_;
  std::vector<Removal> trail_;
  std::vector<std::size_t> choices_;
};

}  // namespace pegstar::star::learning
