#include "peg/shortest/shortener.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "peg/shortest/bounded_search.hpp"
#include "peg/shortest/standing.hpp"
#include "search/beam.hpp"

namespace pegstar::peg {
namespace {

/// The same goals in puzzles that are not loose, or none if there are too many.
template <int W>
std::vector<Puzzle<W>> exact_puzzles(const Puzzle<W>& puzzle) {
  constexpr int most_free_holes = 12;
  if (!puzzle.is_loose()) return {puzzle};
  if (puzzle.free.count() > most_free_holes) return {};
  std::vector<Bits<W>> goals = puzzle.goals;
  puzzle.free.for_each([&](int hole) {
    for (std::size_t i = goals.size(); i-- > 0;) goals.push_back(goals[i] | Bits<W>::single(hole));
  });
  std::vector<Puzzle<W>> puzzles;
  for (int pegs = puzzle.goal_pegs; pegs < puzzle.start.count(); ++pegs) {
    Puzzle<W> exact{puzzle.geometry, puzzle.start, goals, pegs};
    std::erase_if(exact.goals, [&](const Bits<W>& it) { return it.count() != pegs; });
    exact = exact.within_class();
    if (!exact.goals.empty()) puzzles.push_back(std::move(exact));
  }
  return puzzles;
}

}  // namespace

template <int W>
Shortener<W>::Shortener(const Puzzle<W>& puzzle, Jumps solution, budget::Control& control,
                        store::Store* store)
    : puzzle_(puzzle.within_class()),
      control_(&control),
      store_(store),
      bound_(puzzle),
      best_(std::move(solution)),
      lower_bound_(best_.empty() ? 0 : bound_.moves_needed(puzzle.start)),
      random_(control.seed(), store == nullptr ? 0 : store->exchange().rank()),
      widest_(search::widest_beam) {
  if (puzzle.is_loose() && store != nullptr) return;  // A store holds the layers of one search.
  for (const Puzzle<W>& exact : exact_puzzles(puzzle_))
    meetings_.emplace_back(exact, control, store);
}

template <int W>
void Shortener<W>::agree() {
  if (store_ == nullptr) return;
  const Standing agreed = agree_on({best_, lower_bound_, round_}, *puzzle_.geometry, *store_);
  lower_bound_ = agreed.lower_bound;
  round_ = agreed.round;
  offer(agreed.best);
}

template <int W>
void Shortener<W>::settle() {
  agree();
  // An attempt that an earlier run left has had its turn, so it goes first.
  if (!meetings_.empty() && meetings_[0].has_unfinished_attempt())
    search_both_ends(meetings_[0].effort_after_attempt());
  while (!is_settled()) play_round();
  if (is_optimal() && store_ != nullptr) MeetingSearch<W>::drop_layers(*store_);
}

template <int W>
void Shortener<W>::play_round() {
  constexpr int last_growth = 30;
  const std::uint64_t width = std::uint64_t{16} << std::min(round_++, last_growth);
  const std::uint64_t beam_effort = width * puzzle_.jump_count();
  // The search from both ends counts its effort in jumps, of which some hundreds cost about what a
  // beam's position does, or fewer on a wide board. It gets nearly all the time where a proof is
  // likely, and little where only a beam can meet the target.
  constexpr int few_jumps = 24;
  const bool is_small = puzzle_.geometry->size() <= most_holes_for_proof;
  const bool is_near = target_ && *target_ <= lower_bound_;
  const bool is_provable = is_small || is_near || puzzle_.jump_count() <= few_jumps;
  const std::uint64_t layer_effort = beam_effort * (is_provable ? 4000 : target_ ? 16 : 400) / W;
  // On a large board the regions often say more than the tables do.
  const bool needs_regions = meetings_.empty() || (!is_small && is_near);
  const std::uint64_t bound_effort = beam_effort * (needs_regions ? 256 : is_small ? 4 : 1) / 4;
  // The first beams are too narrow to settle a long game, and both ends often will.
  const bool meets_first =
      round_ == 1 && is_small && !target_ && !meetings_.empty() && puzzle_.jump_count() > few_jumps;

  if (!is_settled() && !meets_first) run_beams(std::min<std::uint64_t>(width, widest_));
  if (!is_settled() && !meets_first && bounded_search_fits_) raise_bound(bound_effort);
  agree();
  if (!is_settled() && !meetings_.empty()) search_both_ends(layer_effort);
  if (!is_settled() && widest_ == 0 && !bounded_search_fits_ && meetings_.empty()) {
    throw budget::LimitReached(Limit::memory);
  }
}

template <int W>
void Shortener<W>::offer(const Jumps& solution) {
  if (solution.empty() || count_moves(solution) >= count_moves(best_)) return;
  best_ = solution;
  announce(best_);
}

template <int W>
void Shortener<W>::announce(const Jumps& news) {
  if (!announces_) return;
  control_->announce(
      fmt::format("at least {} moves; found a solution of {}", lower_bound_, count_moves(best_)),
      moves_of(*puzzle_.geometry, news));
}

template <int W>
void Shortener<W>::try_beams(const MoveGenerator<W>& generator, std::span<const MoveBeamPlan> plans,
                             bool are_trials) {
  const int enough = std::max(lower_bound_, target_.value_or(0));
  std::vector<MoveBeamOutcome> outcomes(plans.size(), {{}, max_holes});
  control_->report(fmt::format("beam search by moves, width {}", plans[0].width));
  const Limit limit = budget::until_limit([&] {
    search::run_beams(
        *control_, plans.size(), plans[0].width, [&](std::size_t i, budget::Control& share) {
          outcomes[i] = beam_moves(generator, puzzle_, bound_, plans[i], share);
          return !outcomes[i].jumps.empty() && count_moves(outcomes[i].jumps) <= enough;
        });
  });
  for (std::size_t i = 0; i < plans.size() && !is_settled(); ++i) {
    statistics_.beam += outcomes[i].visited;
    offer(outcomes[i].jumps);
    merit_ = std::min(merit_, outcomes[i].merit);
    if (are_trials) tuner_.record(plans[i].weights, outcomes[i].merit);
  }
  if (limit != Limit::none) throw budget::LimitReached(limit);
}

template <int W>
void Shortener<W>::run_beams(std::size_t width) {
  constexpr std::size_t widest_for_tuning = 1 << 15;
  if (width == 0) return;
  const auto done = budget::if_it_fits([&] {
    const MoveGenerator<W> generator(*puzzle_.geometry, puzzle_.symmetries(), control_->memory());
    // Trials may overshoot the best a little, so that their merits differ.
    const int allowed = count_moves(best_) + round_ % 2 * 2 - 1;
    std::vector<MoveBeamPlan> trials(width <= widest_for_tuning ? 12 : 3);
    for (MoveBeamPlan& trial : trials)
      trial = {tuner_.sample(random_), 1 + width / 4, allowed, random_.next()};
    try_beams(generator, trials, true);
    tuner_.end_generation();
    const MoveBeamPlan plan{tuner_.centre(), width, count_moves(best_) - 1, random_.next()};
    if (!is_settled()) try_beams(generator, {&plan, 1}, false);
    return true;
  });
  if (!done) widest_ = width / 2;
}

template <int W>
void Shortener<W>::raise_bound(std::uint64_t effort) {
  bounded_search_fits_ = budget::if_it_fits([&] {
                           BoundedSearch<W> search(puzzle_, bound_, *control_);
                           Status status = Status::impossible;
                           while (status == Status::impossible && !is_settled()) {
                             status = search.run(lower_bound_, effort);
                             if (status == Status::solved) offer(search.solution());
                             if (status != Status::impossible) continue;
                             ++lower_bound_;
                             next_meeting_ = 0;
                             announce();
                           }
                           statistics_.layers += search.visited();
                           return status;
                         }).has_value();
}

template <int W>
void Shortener<W>::take_turns(std::uint64_t effort) {
  const bool is_small = puzzle_.geometry->size() <= most_holes_for_proof;
  while (!is_settled() && meetings_[next_meeting_].effort_after_attempt() <= effort) {
    MeetingSearch<W>& meeting = meetings_[next_meeting_];
    // Looking further pays if the solution is one move longer than the bound, and not yet known.
    const int gap = count_moves(best_) - lower_bound_;
    const std::uint64_t expanded_before = meeting.expanded();
    const std::optional<Jumps> found =
        meeting.attempt(lower_bound_, gap > 1 && (is_small || gap == 2));
    statistics_.layers += meeting.expanded() - expanded_before;
    if (!found) continue;
    offer(*found);
    next_meeting_ = (next_meeting_ + 1) % meetings_.size();
    if (next_meeting_ != 0) continue;
    lower_bound_ = std::min(lower_bound_ + 1, count_moves(best_));
    agree();
    announce();
  }
}

template <int W>
void Shortener<W>::search_both_ends(std::uint64_t effort) {
  const bool fits = budget::if_it_fits([&] {
                      store_ == nullptr ? take_turns(effort)
                                        : store_->exchange().together([&] { take_turns(effort); });
                      return true;
                    }).has_value();
  if (!fits || is_optimal()) meetings_.clear();
}

template <int W>
LengthProof Shortener<W>::proof(bool with_levels) {
  constexpr std::uint64_t most_positions = 1'000'000;
  LengthProof proof;
  for (const Bits<W>& region : bound_.regions()) proof.regions.push_back(pegs_of(region));
  if (!with_levels || lower_bound_ <= bound_.moves_needed(puzzle_.start)) return proof;
  budget::until_limit([&] {
    BoundedSearch<W> search(puzzle_, bound_, *control_);
    if (search.run(lower_bound_ - 1, most_positions) == Status::impossible) search.explain(proof);
  });
  return proof;
}

template class Shortener<1>;
template class Shortener<2>;
template class Shortener<8>;

}  // namespace pegstar::peg
