// One frontier of a bidirectional search, on sorted layers.
#pragma once

#include <fmt/format.h>

#include "peg/estimates/pagoda_choice.hpp"
#include "peg/layers/search_end.hpp"
#include "peg/layers/stored/sorted_sweeper.hpp"

namespace pegstar::peg {

/// Its layers hold every position of a solution, with its exact count: a position that a pagoda
/// function refutes lies on no solution, so no sequence that leads to one that does passes through
/// it. That holds for any functions, so ranks, and runs that resume, may each choose their own.
template <int W>
class SortedFrontier {
 public:
  /// The layers are `counted` if the options ask for solutions, and all kept if they ask for
  /// winning positions.
  SortedFrontier(Direction direction, const Puzzle<W>& puzzle, const CensusOptions& options,
                 SortedSweeper<W>& sweeper, store::Store& store, budget::Control& control)
      : end_(puzzle, direction),
        name_(end_.is_forward() ? "forward" : "backward"),
        sweep_(options.solutions ? name_ + "_counted" : name_),
        options_(&options),
        sweeper_(&sweeper),
        store_(&store),
        control_(&control) {}

  /// The furthest level that is stored, up to `at_most`.
  [[nodiscard]] int reach(int at_most) const { return store_->latest(sweep_, at_most).value_or(0); }

  /// Computes whatever is missing. A layer's figures are the sizes of the layers up to it.
  SortedLayer layer(int level) {
    if (!store_->latest(sweep_, level)) {
      commit(sweeper_->layer_of(end_.origins, options_->solutions), 0);
    }
    for (int known = reach(level); known < level; ++known) {
      commit(advance(sweeper_->open(sweep_, known), known), known + 1);
    }
    return sweeper_->open(sweep_, level);
  }

  void check_it_may_fit(const SortedLayer& layer, int steps) const {
    std::vector<std::uint64_t> sizes;
    for (const Count& size : layer.figures) sizes.push_back(std::stoull(size));
    store::check_it_may_fit(layer, sizes, steps, *store_, *control_);
  }

  /// Makes a step in this frontier's direction drop the children that cannot reach the other end.
  void prune(SortedStep& step, const SortedLayer& from) {
    const auto filters = std::make_shared<const PagodaFilters<W>>(choose_for(step, from));
    // A position's images are as dead as it is, because the symmetries keep the start and goals.
    step.keep = [filters, flip = end_.flip](const Word* key) {
      return !filters->fine.refutes(SortedSweeper<W>::position_at(key) ^ flip);
    };
    step.sift = [filters, flip = end_.flip](const Word* keys, std::span<std::uint32_t> indices) {
      std::size_t kept = 0;
      for (const std::size_t index : indices) {
        indices[kept] = index;
        kept +=
            filters->coarse.refutes(SortedSweeper<W>::position_at(keys + index * W) ^ flip) ? 0 : 1;
      }
      return kept;
    };
  }

  void drop_from(int level) { store_->drop(sweep_, level); }

 private:
  void commit(SortedLayer layer, int level) {
    layer.figures.push_back(std::to_string(layer.size));
    layer.commit(*store_, sweep_, level);
    if (!options_->winning) store_->drop_before(sweep_, level);
  }

  PagodaFilters<W> choose_for(const SortedStep& step, const SortedLayer& from) {
    // Choosing should take a small part of the step's time.
    const std::uint64_t effort =
        std::min<std::uint64_t>(from.size / store_->exchange().size() / 4000, 1000);
    std::vector<Word> parents = from.sample(std::max<std::uint64_t>(effort, 32));
    std::vector<Bits<W>> sample;
    for (std::size_t at = 0; at < parents.size(); at += W) {
      const SortedStep::Children children = step.expand(0, std::span(parents).subspan(at, W));
      for (std::size_t i = 0; i < children.ends[0]; ++i) {
        sample.push_back(sweeper_->position_at(children.keys + i * W) ^ end_.flip);
      }
    }
    return choice_.choose(sample, effort, *control_);
  }

  SortedLayer advance(const SortedLayer& from, int level) {
    SortedStep step = sweeper_->step(fmt::format("{}, layer {}", name_, level), end_.direction,
                                     options_->solutions);
    prune(step, from);
    return take_step(from, step, *store_, *control_);
  }

  SearchEnd<W> end_;
  std::string name_;
  std::string sweep_;
  PagodaChoice<W> choice_{end_.aim};
  const CensusOptions* options_;
  SortedSweeper<W>* sweeper_;
  store::Store* store_;
  budget::Control* control_;
};

}  // namespace pegstar::peg
