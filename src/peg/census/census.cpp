#include "peg/census/census.hpp"

#include "peg/census/census_by_rows.hpp"
#include "peg/census/reachable_dense.hpp"
#include "peg/census/reachable_in_memory.hpp"
#include "peg/census/reachable_sorted.hpp"
#include "peg/census/winning_in_memory.hpp"
#include "peg/census/winning_sorted.hpp"
#include "peg/layers/ranking/ranked_layer.hpp"
#include "store/sorted/step_plan.hpp"

namespace pegstar::peg {
namespace {

using budget::Control;

template <int W>
void count_reachable_in_memory(const Puzzle<W>& puzzle, const CensusOptions& options,
                               Control& control, Census& result) {
  ReachableInMemory<W> sweep(puzzle, options, control);
  count_reachable(sweep, options, result);
}

/// Dense layers are faster, but count no games.
template <int W>
void count_reachable_in_store(const Puzzle<W>& puzzle, const CensusOptions& options,
                              store::Store& store, Control& control, Census& result) {
  std::unique_ptr<ReachableSweep> sweep;
  if constexpr (W == 1) {
    const std::optional<int> sorted_level = store.latest(ReachableSorted<W>::sweep_for(options));
    if (!options.games) sweep = dense::reachable_sweep(puzzle, sorted_level, store, control);
  }
  if (!sweep) sweep = std::make_unique<ReachableSorted<W>>(puzzle, options, store, control);
  count_reachable(*sweep, options, result);
}

/// The size of the largest bitmap for a layer of `least_pegs` to `most_pegs`.
double bitmap_bytes(const Geometry& geometry, int least_pegs, int most_pegs) {
  if (geometry.size() > Ranking::most_holes) return std::numeric_limits<double>::infinity();
  const int pegs = std::min(most_pegs, std::max(least_pegs, geometry.size() / 2));
  return Ranking::estimate_words(geometry, pegs) * sizeof(std::uint64_t);
}

void check_ranks_agree(const CensusOptions& options, store::Exchange& exchange) {
  for (const bool wanted : {options.reachable, options.winning, options.solutions, options.games}) {
    if (exchange.sum(wanted ? 1 : 0) % exchange.size() != 0) {
      throw InputError("the ranks were given different counts; start them all with one command");
    }
  }
}

}  // namespace

Census take_census(const Problem& problem, const CensusOptions& options, const std::string& stamp,
                   Control& control) {
  Census result;
  const Geometry geometry(problem.board);
  with_words(geometry, [&]<int W>() {
    const Puzzle<W> puzzle = Puzzle<W>::of(geometry, problem);
    const auto attempt = [&](store::Store& store, [[maybe_unused]] auto by_rows, double bytes,
                             auto in_memory, auto in_store) {
      // Bitmaps in memory are faster. Stored layers take less of it, and can spill and be shared.
      Limit limit = Limit::memory;
      const bool is_local = !store.is_on_disk() && store.exchange().size() == 1;
      bool may_use_rows = is_local;
      const auto try_rows = [&](rows::Resort resort) {
        if constexpr (W == 1) {
          const auto count = [&] { return by_rows(puzzle, options, resort, control, result); };
          const std::optional<bool> is_done = may_use_rows ? budget::if_it_fits(count) : false;
          may_use_rows = may_use_rows && is_done.has_value();
          return is_done.value_or(false);
        }
        return false;
      };
      if (try_rows(rows::Resort::first)) return;
      if (is_local && bytes < static_cast<double>(control.memory()->spare())) {
        limit = budget::until_limit([&] { in_memory(puzzle, options, control, result); });
      }
      if (limit == Limit::memory && try_rows(rows::Resort::last)) return;
      if (limit == Limit::memory) {
        limit = budget::until_limit(
            [&] { store.run([&] { in_store(puzzle, options, store, control, result); }); });
      }
      store.clear_memory();
      if (limit != Limit::none) result.run.limit = limit;
    };
    const Limit limit = budget::until_limit([&] {
      store::Store store(options.work_directory, stamp, control);
      check_ranks_agree(options, store.exchange());
      // The winning positions are far fewer, so they go first, and may fit where the rest does not.
      if (options.winning || options.solutions) {
        attempt(store, rows::count_winning,
                3 * bitmap_bytes(geometry, puzzle.goal_pegs, puzzle.start.count()),
                count_winning_in_memory<W>, count_winning_sorted<W>);
      }
      if (options.reachable || options.games) {
        attempt(store, rows::count_reachable, 2 * bitmap_bytes(geometry, 0, puzzle.start.count()),
                count_reachable_in_memory<W>, count_reachable_in_store<W>);
      }
    });
    if (limit != Limit::none) result.run.limit = limit;
  });
  // The reachable positions may have added levels.
  if (result.total.winning) add_up(result, winning_columns);
  if (result.total.solutions) add_up(result, solutions_column);
  result.status = result.run.limit == Limit::none ? Status::solved : Status::unknown;
  result.run = control.run(result.run.limit);
  return result;
}

std::uint64_t memory_for_stored_census(const Problem& problem) {
  constexpr std::uint64_t kept_between_steps = 1 << 20;  // A batch of children, and a packed block.
  const Geometry geometry(problem.board);
  return with_words(geometry, [&]<int W>() {
    const std::size_t symmetries = Puzzle<W>::of(geometry, problem).start_symmetries().size();
    return MoveGenerator<W>::table_bytes(geometry, symmetries) + kept_between_steps +
           store::StepPlan::memory_per_worker;
  });
}

}  // namespace pegstar::peg
