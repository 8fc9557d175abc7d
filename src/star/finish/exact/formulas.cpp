#include "star/finish/exact/formulas.hpp"

#include <algorithm>
#include <mutex>

#include "budget/parallel.hpp"

namespace pegstar::star {

Formulas::Formulas(const Problem& problem, const Scenario& scenario)
    : scenario_(&scenario), setup_(problem) {}

bool Formulas::rule_out(int player, int length) const {
  return !scenario_->starter(player, length) ||
         refuted_.contains({Question::Target::win, player, length});
}

Formulas::Progress Formulas::advance(const std::vector<Question>& questions,
                                     budget::Control& control) {
  std::erase_if(queries_,
                [&](const auto& entry) { return std::ranges::count(questions, entry.first) == 0; });
  for (const Question& question : questions) queries_.try_emplace(question);

  Progress progress;
  std::mutex mutex;
  budget::Control round(control, control.threads());
  const Limit limit = budget::until_limit([&] {
    budget::parallel_for(round, questions.size(), [&](unsigned, std::size_t index) {
      const Question& question = questions[index];
      std::optional<SatQuery>& query = queries_.at(question);
      if (!query) query.emplace(setup_, question, SatQuery::Options{.counts_types = true}, round);
      const sat::Verdict verdict = query->advance(round, SatQuery::short_round);
      const std::scoped_lock lock(mutex);
      progress.effort +=
          verdict == sat::Verdict::undecided ? effort_of_a_round : effort_of_a_round / 2;
      if (verdict == sat::Verdict::unsatisfiable) refuted_.insert(question);
      if (verdict == sat::Verdict::satisfiable) {
        const Variation game = query->variation();
        Variation& kept = progress.games.try_emplace(question.player, game).first->second;
        if (game.length() < kept.length()) kept = game;
      }
      // The answer to the first question may make the others needless.
      if (verdict != sat::Verdict::undecided && index == 0) round.stop();
    });
  });
  if (limit == Limit::memory) {
    queries_.clear();
    throw budget::LimitReached(limit);
  }
  return progress;
}

}  // namespace pegstar::star
