#include "peg/layers/winning.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "peg/estimates/pagoda_choice.hpp"

namespace pegstar::peg {

template <int W>
WinningSearch<W>::WinningSearch(const Puzzle<W>& puzzle, Sweeper<W>& sweeper)
    : sweeper_(&sweeper),
      memory_(sweeper.control().memory()->spare()),
      jumps_(puzzle.jump_count()),
      is_self_reverse_(puzzle.reversal() == &puzzle.geometry->symmetries().front()),
      forward_(puzzle, Direction::forward),
      backward_(puzzle, Direction::backward) {
  for (Frontier* frontier : {&forward_, &backward_})
    frontier->layers.push_back(sweeper.layer_of(frontier->origins));
}

// A function is worth its place if it refutes a fair share of a sample of the newest layer.
template <int W>
void WinningSearch<W>::learn_pagodas(Frontier& frontier) {
  constexpr std::size_t positions_per_program = 10'000;
  constexpr std::size_t most_programs = 16;
  constexpr std::size_t sample_size = 512;
  const search::Set<Bits<W>>& layer = *frontier.layers.back();
  const std::size_t programs = std::min(most_programs, layer.size() / positions_per_program);
  if (programs == 0 || frontier.pagodas.is_full()) return;

  numeric::Random random(layer.size());
  std::vector<Bits<W>> sample;
  std::vector<Bits<W>> chunk;
  for (std::size_t draw = 0; draw < sample_size / 16; ++draw) {
    layer.read(random.below(layer.chunk_count()), chunk);
    for (int i = 0; i < 16 && !chunk.empty(); ++i) {
      sample.push_back(chunk[random.below(chunk.size())] ^ frontier.flip);
    }
  }
  // With several goals a function may refute little alone, and much together with the others.
  const std::size_t least_refuted = frontier.aim.goals.size() == 1 ? sample_size / 100 + 1 : 0;
  extend_pagodas(frontier.pagodas, std::move(sample), programs, least_refuted, random,
                 sweeper_->control());
}

// The layers nearest the ends go first, since they are the quickest to make again.
template <int W>
void WinningSearch<W>::make_room(const Frontier& growing) {
  if (!sweeper_->is_worth_bitmap(growing.layers.back())) return;
  const int jumps = static_cast<int>(growing.layers.size());
  const int pegs = growing.origins[0].count() + (growing.is_forward() ? -jumps : jumps);
  const std::uint64_t needed = sweeper_->bitmap_bytes(pegs) + dense_table_bytes;
  for (int depth = 1; depth < jumps_; ++depth) {
    for (Frontier* frontier : {&forward_, &backward_}) {
      if (sweeper_->control().memory()->spare() >= needed) return;
      const bool needs_last = !have_met_ || frontier == &growing;
      if (depth + int{needs_last} < std::ssize(frontier->layers)) frontier->layers[depth] = {};
    }
  }
}

template <int W>
void WinningSearch<W>::restore_last(Frontier& frontier) {
  const std::size_t size = frontier.layers.size();
  while (!frontier.layers.back()) frontier.layers.pop_back();
  while (frontier.layers.size() < size) frontier.layers.push_back(advance(frontier, {}));
}

// A position that a pagoda function refutes lies on no solution, and neither do the positions that
// only it leads to. Its images are as dead as it is, because the symmetries keep the goals.
template <int W>
PositionSet<W> WinningSearch<W>::advance(Frontier& frontier, PositionSet<W> within) {
  if (!sweeper_->is_worth_bitmap(frontier.layers.back())) learn_pagodas(frontier);
  if (!within) make_room(frontier);
  const auto filter = [&](unsigned, std::span<Bits<W>> batch) {
    std::size_t kept = 0;
    for (const Bits<W> position : batch) {
      batch[kept] = position;
      kept += frontier.pagodas.refutes(position ^ frontier.flip) ? 0 : 1;
    }
    return batch.first(kept);
  };
  return sweeper_->expand(frontier.layers.back(), frontier.direction, std::move(within), filter);
}

template <int W>
bool WinningSearch<W>::meet(std::uint64_t effort) {
  for (;;) {
    const auto ahead = std::ssize(forward_.layers);
    const auto behind = is_self_reverse_ ? ahead : std::ssize(backward_.layers);
    const std::size_t forward_size = forward_.layers.back()->size();
    const std::size_t backward_size = backward_.layers.back()->size();
    if (ahead + behind > jumps_ || forward_size == 0 || backward_size == 0) return true;
    Frontier& frontier = is_self_reverse_ || forward_size <= backward_size ? forward_ : backward_;
    if (sweeper_->visited() + frontier.layers.back()->size() > effort) return false;
    sweeper_->control().report(fmt::format("searching from both ends: {} of {} jumps, {} positions",
                                           ahead + behind - 2, jumps_,
                                           frontier.layers.back()->size()));
    frontier.layers.push_back(advance(frontier, {}));
  }
}

template <int W>
PositionSet<W> WinningSearch<W>::narrow_last(Frontier& frontier, const PositionSet<W>& beyond) {
  if (frontier.layers.empty()) return {};
  restore_last(frontier);
  PositionSet<W> winning =
      sweeper_->expand(beyond, frontier.is_forward() ? Direction::backward : Direction::forward,
                       std::move(frontier.layers.back()));
  frontier.layers.pop_back();
  return winning;
}

template <int W>
void WinningSearch<W>::trace_back(Frontier& frontier, PositionSet<W> last, const Take& take) {
  while (last) {
    const int depth = static_cast<int>(frontier.layers.size());
    take(frontier.is_forward() ? depth : jumps_ - depth,
         std::exchange(last, narrow_last(frontier, last)));
  }
}

template <int W>
PositionSet<W> WinningSearch<W>::reach_again(int jumps) {
  forward_.layers.resize(jumps + 1);
  forward_.layers[0] = sweeper_->layer_of(forward_.origins);
  restore_last(forward_);
  return std::move(std::exchange(forward_.layers, {}).back());
}

// To trace one side takes three bitmaps if its layers must be made again. Where a fourth does not
// fit, the middle layer is handed over early. The reachable positions there serve the other side as
// well: a child of theirs wins if it leads to a goal.
template <int W>
void WinningSearch<W>::trace_from_middle(PositionSet<W> shared, const Take& take) {
  const int middle = static_cast<int>(forward_.layers.size());
  const bool has_other_side = !backward_.layers.empty();
  std::uint64_t needed = 2 * dense_table_bytes;
  for (int back = 0; back < 4 && back <= middle; ++back)
    needed += sweeper_->bitmap_bytes(forward_.origins[0].count() - middle + back);
  const bool is_short = memory_ < needed && sweeper_->is_worth_bitmap(shared);
  PositionSet<W> last = narrow_last(forward_, shared);
  if (is_short || !has_other_side) take(middle, std::exchange(shared, {}));
  trace_back(forward_, std::move(last), take);
  if (!has_other_side) return;
  last = is_short ? narrow_last(backward_, reach_again(middle)) : narrow_last(backward_, shared);
  if (!is_short) take(middle, std::move(shared));
  trace_back(backward_, std::move(last), take);
}

template <int W>
void WinningSearch<W>::trace(const Take& take) {
  meet();
  auto& ahead = forward_.layers;
  auto& behind = backward_.layers;
  if (jumps_ < 0 || ahead.back()->size() == 0 || behind.back()->size() == 0) return;
  if (jumps_ == 0) {
    if (forward_.aim.is_goal(forward_.aim.start)) take(0, std::move(ahead[0]));
    return;
  }
  if (is_self_reverse_) make_room(forward_);
  PositionSet<W> far_side =
      is_self_reverse_ ? sweeper_->complement(ahead.back()) : std::move(behind.back());
  behind.pop_back();
  if (is_self_reverse_ && jumps_ % 2 == 0) ahead.pop_back();
  restore_last(forward_);

  // The frontiers are now one jump apart.
  PositionSet<W> shared = advance(forward_, std::move(far_side));
  if (shared->size() == 0) return;
  have_met_ = true;
  sweeper_->control().report("tracing the winning positions");
  if (is_self_reverse_ && jumps_ % 2 != 0) {
    ahead.pop_back();
    shared = sweeper_->complement(shared);
  }
  trace_from_middle(std::move(shared), take);
}

template <int W>
template <class Stored, class Convert, class Complement>
std::vector<Stored> WinningSearch<W>::collect(Convert convert, Complement complement) {
  std::vector<Stored> winning;
  trace([&](int jumps, PositionSet<W> layer) {
    winning.resize(jumps_ + 1);
    winning[jumps] = convert(std::move(layer));
    if (is_self_reverse_ && 2 * jumps != jumps_)
      winning[jumps_ - jumps] = complement(winning[jumps]);
  });
  return winning;
}

template <int W>
auto WinningSearch<W>::finish() -> Layers {
  return collect<search::LayerPtr<Bits<W>>>(
      [&](PositionSet<W> set) { return sweeper_->listed(std::move(set)); },
      [&](const search::LayerPtr<Bits<W>>& layer) { return sweeper_->complement(*layer); });
}

template <int W>
auto WinningSearch<W>::finish_as_sets() -> Sets {
  return collect<PositionSet<W>>(
      [](PositionSet<W> set) { return set; },
      [&](const PositionSet<W>& set) { return sweeper_->complement(set); });
}

template class WinningSearch<1>;
template class WinningSearch<2>;
template class WinningSearch<8>;

}  // namespace pegstar::peg
