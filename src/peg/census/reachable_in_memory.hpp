// The sweep from the start on layers that fit this machine's memory.
#pragma once

#include <fmt/format.h>

#include "numeric/big_integer.hpp"
#include "peg/census/reachable.hpp"
#include "peg/layers/path_counts.hpp"

namespace pegstar::peg {

template <int W>
class ReachableInMemory final : public ReachableSweep {
 public:
  ReachableInMemory(const Puzzle<W>& puzzle, const CensusOptions& options, budget::Control& control)
      : counts_positions_(options.reachable),
        generator_(*puzzle.geometry, puzzle.start_symmetries(), control.memory()),
        sweeper_(generator_, control) {
    search::LayerPtr<Bits<W>> first = sweeper_.layer_of(std::array{puzzle.start});
    if (options.games) paths_.emplace(sweeper_, *first, Direction::backward);
    accept(std::move(first), generator_.is_stuck(puzzle.start) ? 1 : 0);
  }

  [[nodiscard]] std::vector<Counts> levels() const override { return levels_; }
  [[nodiscard]] bool is_finished() const override { return layer_->size() == 0; }

  void advance() override {
    sweeper_.control().report(
        fmt::format("reachable positions: {} after {} jumps", layer_->size(), levels_.size() - 1));
    // Without games nothing is counted for each position, so layers can be dense bitmaps.
    if (!paths_) return accept(sweeper_.replace(std::move(layer_)), 0);
    search::LayerPtr<Bits<W>> next = sweeper_.step(*layer_, Direction::forward);
    const numeric::BigInteger games = games_ending_in(*next, *paths_);
    accept(std::move(next), games);
  }

 private:
  numeric::BigInteger games_ending_in(search::Layer<Bits<W>>& next,
                                      LayerFold<W, PathCounts<W>>& paths) {
    budget::PerWorker<numeric::BigInteger> shares(sweeper_.control());
    paths.step_to(next, [&](unsigned worker, const Bits<W>& position, std::size_t index,
                            const PathCounts<W>& counts) {
      if (generator_.is_stuck(position))
        shares[worker] += numeric::from_limbs(counts.at(index)) * generator_.orbit_size(position);
    });
    numeric::BigInteger games;
    shares.for_each([&](const numeric::BigInteger& share) { games += share; });
    return games;
  }

  void accept(PositionSet<W> layer, const numeric::BigInteger& games) {
    layer_ = std::move(layer);
    if (is_finished()) return;
    Counts& level = levels_.emplace_back();
    if (counts_positions_) level.reachable = std::to_string(sweeper_.count_all(layer_));
    level.reachable_up_to_symmetry = std::to_string(layer_->size());
    level.games = games.str();
  }

  bool counts_positions_;
  MoveGenerator<W> generator_;
  Sweeper<W> sweeper_;
  PositionSet<W> layer_;
  std::optional<LayerFold<W, PathCounts<W>>> paths_;  ///< Only for games.
  std::vector<Counts> levels_;
};

}  // namespace pegstar::peg
