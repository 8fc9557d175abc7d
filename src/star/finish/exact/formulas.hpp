// Puts the lengths that are still open to the SAT solver, where the formulas cover the problem.
// Helpers have many moves that change nothing for the winner. The solver learns which, and a search
// through the positions does not.
#pragma once

#include <map>
#include <set>

#include "star/finish/exact/deepening.hpp"
#include "star/formulas/sat_query.hpp"

namespace pegstar::star {

class Formulas {
 public:
  /// A round takes about as long as the exact search does for so many positions.
  static constexpr std::uint64_t effort_of_a_round = 1 << 17;

  /// `check::is_encodable(problem)` must hold.
  Formulas(const Problem& problem, const Scenario& scenario);

  /// Whether the player is known not to win with move `length`.
  [[nodiscard]] bool rule_out(int player, int length) const;

  struct Progress {
    std::map<int, Variation> games;  ///< By winner.
    std::uint64_t effort = 0;
  };
  /// Works for a round on each of these questions, one on each thread.
  Progress advance(const std::vector<Question>& questions, budget::Control& control);

 private:
  const Scenario* scenario_;
  check::StarSetup setup_;
  std::map<Question, std::optional<SatQuery>> queries_;
  std::set<Question> refuted_;
};

}  // namespace pegstar::star
