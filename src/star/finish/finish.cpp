// Beams bring the length of the best game down, and the exact search brings the lower bound up.
// They take turns by their effort, never by seconds, so that one thread repeats its run exactly.
#include "star/finish/finish.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "budget/parallel.hpp"
#include "check/star/setup.hpp"
#include "star/finish/bounds/counting.hpp"
#include "star/finish/exact/dead_ends.hpp"
#include "star/finish/learning/inquiry.hpp"
#include "star/finish/race_beam.hpp"

namespace pegstar::star {
namespace {

/// The lower bound of a race that cannot be won.
constexpr int never = 1 << 20;
constexpr std::uint64_t least_effort = 1 << 12;
/// A bound alone is worth about a second.
constexpr std::uint64_t bound_effort = 1 << 19;
/// The effort that inquiries get for each unit of the depth-first search's.
constexpr std::uint64_t most_inquiry_share = 32;

bool is_endgame(const Scenario& scenario) {
  constexpr int most_men_out = 6;
  return std::ranges::any_of(scenario.contenders(), [&](const Contender& it) {
    return scenario.board().men() - scenario.start().men_in_goal(it.player, it.player) <=
           most_men_out;
  });
}

/// A race, and what is known of it.
struct Entrant {
  Entrant(const Scenario& scenario, const Contender& contender, bool rivals_still)
      : race(scenario, contender, rivals_still), tables(race) {}

  void raise_bound(int moves) {
    lower_bound = moves;
    inquiry.reset();
  }

  Race race;
  Tables tables;
  int lower_bound = never;
  std::unique_ptr<Inquiry> inquiry;  ///< Into a win of `lower_bound` moves.
};

class Finisher {
 public:
  Finisher(const Problem& problem, const ShortestOptions& options, budget::Control& control)
      : scenario_(problem), options_(options), control_(&control), random_(control.seed()) {
    for (const Contender& contender : scenario_.contenders())
      enter(entrants_.emplace_back(scenario_, contender, problem.rivals_still));
    may_inquire_ = !entrants_.empty() && Inquiry::covers(entrants_[0].race);
  }

  Bounds bound() {
    if (best_ || lower_bound() == never) throw InputError("this position leaves no game to bound");
    Bounds bounds{.absolute = never, .crossing{.at_least = 0}, .entry{.at_least = 0}};
    for (const Entrant& entrant : entrants_) {
      for (const RaceState& start : entrant.race.starts()) {
        if (entrant.lower_bound < never)
          bounds.absolute = std::min(bounds.absolute, counted_moves(entrant.race, start));
      }
    }
    const Limit limit = budget::until_limit([&] {
      while (!best_ && exact_effort_ < bound_effort && lower_bound() <= deepest_search)
        try_exact_search();
      bounds.status = Status::solved;
    });
    bounds.lower_bound = lower_bound();
    bounds.run = control_->run(limit);
    return bounds;
  }

  Shortest run() {
    const Limit limit = budget::until_limit([&] {
      while (!is_settled()) {
        take_turn();
        publish();
        control_->check();
      }
    });
    return summary(is_settled() ? Limit::none : limit);
  }

 private:
  void enter(Entrant& entrant) {
    const Race& race = entrant.race;
    const Fate fate = race.fate(race.starts()[0]);
    if (fate == Fate::won) {
      entrant.lower_bound = 0;
      record(entrant, Variation{race.starts()[0].standing.to_move, {}});
    }
    if (fate != Fate::open || is_goal_blocked(race, *entrant.tables.ladders)) return;
    for (const RaceState& start : race.starts()) {
      int moves = counted_moves(race, start);
      while (!entrant.tables.ladders->allow(start.position, means_of(race, start, moves))) ++moves;
      entrant.lower_bound = std::min(entrant.lower_bound, moves);
    }
  }

  void record(const Entrant& entrant, const std::optional<Variation>& game) {
    if (!game || (best_ && best_->length() <= game->length())) return;
    best_ = game;
    winner_ = entrant.race.winner();
  }

  [[nodiscard]] int lower_bound() const {
    int least = best_ ? best_->length() : never;
    for (const Entrant& entrant : entrants_) least = std::min(least, entrant.lower_bound);
    return least;
  }
  /// No longer game would be news.
  [[nodiscard]] int wanted_length() const { return best_ ? best_->length() - 1 : never - 1; }
  [[nodiscard]] int length_limit() const { return options_.max_length.value_or(never - 1); }
  [[nodiscard]] bool has_answer() const { return best_ && best_->length() <= length_limit(); }
  [[nodiscard]] bool is_settled() const {
    return lower_bound() > std::min(wanted_length(), length_limit()) ||
           (options_.max_length && !options_.prove && has_answer());
  }

  /// The entrant whose bound is the lowest.
  Entrant& leader() { return *std::ranges::min_element(entrants_, {}, &Entrant::lower_bound); }

  /// The effort that proofs get for every 8 units that beams get. They get the most when a
  /// proof is asked for, or when the bounds are about to meet.
  std::uint64_t proving_share() {
    const int round = leader().race.is_alone() ? 1 : scenario_.board().players();
    const int rounds_apart = (std::min(wanted_length(), length_limit()) - lower_bound()) / round;
    // Here the exact search finds the shortest game about as soon as it comes to its length.
    if (leader().race.is_alone() && is_endgame_ && best_ && rounds_apart < 3) return 128;
    if (rounds_apart == 0 || (options_.prove && best_)) return 48;
    return rounds_apart < 6 ? 24 : 2;
  }

  void take_turn() {
    const std::uint64_t proving_effort = exact_effort_ + inquiry_effort_;
    if (!best_ && beam_effort_ > least_effort && 16 * exhaustion_effort_ < beam_effort_) {
      try_exhaustion();
    } else if (proving_share() * beam_effort_ <= 8 * proving_effort ||
               lower_bound() > deepest_search) {
      try_beams();
    } else if (may_inquire_ && inquiry_allowance_ > inquiry_effort_) {
      try_inquiry();
    } else {
      try_exact_search();
    }
  }

  /// The weights matter as much as the width, so each width is tried a few times.
  void try_beams() {
    const std::size_t width = std::min(widest_beam_, std::size_t{2} << std::min(20, beams_++ / 3));
    std::vector<Entrant*> order;
    for (Entrant& entrant : entrants_) order.push_back(&entrant);
    std::ranges::stable_sort(order, {}, &Entrant::lower_bound);
    for (const Entrant* entrant : order) {
      if (entrant->lower_bound > wanted_length() || is_settled()) return;
      const Limit limit = budget::until_limit([&] { run_beams(*entrant, width); });
      if (limit == Limit::none) continue;
      if (limit != Limit::memory || width == 1) throw budget::LimitReached(limit);
      widest_beam_ = width / 2;
    }
  }

  /// A narrow beam cannot keep many threads busy, so then each has its own.
  void run_beams(const Entrant& entrant, std::size_t width) {
    const unsigned beams = width < std::size_t{512} * control_->threads() ? control_->threads() : 1;
    const std::uint64_t seed = random_.next();
    const int moves = wanted_length();
    std::mutex mutex;
    budget::parallel_for(*control_, beams, [&](unsigned, std::size_t stream) {
      budget::Control share(*control_, control_->threads() / beams);
      numeric::Random random(seed, stream);
      const Attempt attempt =
          run_beam(entrant.race, *entrant.tables.ladders, width, moves, random, share);
      const std::scoped_lock lock(mutex);
      beam_effort_ += attempt.effort + least_effort / 16;
      record(entrant, attempt.game);
    });
  }

  void try_exact_search() {
    Entrant& entrant = leader();
    const Race& race = entrant.race;
    if (!memo_) memo_.emplace(MemoKey(race, race.start()).size, *control_);
    entrant.tables.catch_up(exact_effort_, *control_);
    const std::uint64_t effort = std::max(least_effort * control_->threads(), exact_effort_ / 2);
    memo_->reserve(memo_->size() + effort, *control_);
    const Attempt attempt =
        win_within(race, entrant.tables, entrant.lower_bound, effort, *memo_, *control_);
    exact_effort_ += attempt.effort + 1;
    inquiry_allowance_ += inquiry_share_ * (attempt.effort + 1);
    if (attempt.is_settled) inquiry_share_ = std::max(inquiry_share_ / 2, least_inquiry_share_);
    conclude(entrant, attempt);
  }

  void try_inquiry() {
    Entrant& entrant = leader();
    if (!entrant.inquiry)
      entrant.inquiry = Inquiry::of(entrant.race, entrant.lower_bound, control_->seed());
    const std::optional<Attempt> attempt =
        budget::if_it_fits([&] { return entrant.inquiry->advance(*control_); });
    if (attempt) {
      inquiry_effort_ += attempt->effort;
      if (attempt->is_settled && attempt->effort > 0)
        inquiry_share_ = std::min(2 * inquiry_share_, most_inquiry_share);
      conclude(entrant, *attempt);
    } else {
      for (Entrant& it : entrants_) it.inquiry.reset();
      may_inquire_ = false;
    }
  }

  /// After an attempt to win with as many moves as the lower bound.
  void conclude(Entrant& entrant, const Attempt& attempt) {
    record(entrant, attempt.game);
    if (attempt.is_settled) entrant.raise_bound(entrant.lower_bound + (attempt.game ? 0 : 1));
  }

  void try_exhaustion() {
    const std::uint64_t effort = beam_effort_ / 8;
    exhaustion_effort_ += effort;
    for (Entrant& entrant : entrants_) {
      if (entrant.lower_bound == never) continue;
      const std::optional<Attempt> attempt =
          budget::if_it_fits([&] { return exhaust(entrant.race, effort, *control_); });
      if (!attempt || !attempt->is_settled) continue;
      entrant.raise_bound(attempt->game ? attempt->game->length() : never);
      record(entrant, attempt->game);
    }
  }

  void publish() {
    if (lower_bound() == never) return;
    const std::string bounds =
        fmt::format("at least {} moves; {}", lower_bound(),
                    best_ ? fmt::format("found a game of {}", best_->length()) : "no game yet");
    if (bounds == published_) return control_->report(bounds);
    control_->announce(published_ = bounds);
  }

  [[nodiscard]] Shortest summary(Limit limit) const {
    Shortest result;
    result.run = control_->run(limit);
    result.lower_bound = lower_bound() == never ? 0 : lower_bound();
    if (lower_bound() > length_limit()) {
      result.status = Status::impossible;
    } else if (best_) {
      result.status = has_answer() ? Status::solved : Status::unknown;
      result.moves = scenario_.moves_of(*best_);
      result.first = scenario_.board().army(best_->first).seat;
      result.winner = scenario_.board().army(winner_).seat;
      result.optimal = has_answer() && lower_bound() == best_->length();
    }
    return result;
  }

  Scenario scenario_;
  ShortestOptions options_;
  budget::Control* control_;
  numeric::Random random_;
  std::deque<Entrant> entrants_;
  std::optional<Memo> memo_;
  bool is_endgame_ = is_endgame(scenario_);
  bool may_inquire_ = false;
  /// In an endgame an inquiry is nearly always far the quicker. In a whole game either search may
  /// be, so the share follows the one that settles the lengths.
  std::uint64_t least_inquiry_share_ = is_endgame_ ? most_inquiry_share : 1;
  std::uint64_t inquiry_share_ = least_inquiry_share_;
  std::uint64_t inquiry_allowance_ = 0;
  std::optional<Variation> best_;
  int winner_ = 0;
  int beams_ = 0;
  std::size_t widest_beam_ = std::size_t{1} << 18;
  std::uint64_t beam_effort_ = 0;
  std::uint64_t exact_effort_ = 0;
  std::uint64_t inquiry_effort_ = 0;
  std::uint64_t exhaustion_effort_ = 0;
  std::string published_;
};

}  // namespace

Shortest find_finish(const Problem& problem, const ShortestOptions& options,
                     budget::Control& control) {
  return Finisher(problem, options, control).run();
}

Bounds bound_finish(const Problem& problem, budget::Control& control) {
  return Finisher(problem, {}, control).bound();
}

// The search of star/shortest is made for whole games. It alone knows the poster's construction,
// and saves its refutations.
bool suits_finish(const Problem& problem, const ShortestOptions& options) {
  if (!check::is_encodable(problem)) return true;
  if (!problem.position || !options.proof_prefix.empty() || has_construction(problem)) return false;
  const Scenario scenario(problem);
  return scenario.won_by() || is_endgame(scenario);
}

}  // namespace pegstar::star
