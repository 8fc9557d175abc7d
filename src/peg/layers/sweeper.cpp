#include "peg/layers/sweeper.hpp"

#include <algorithm>

#include "peg/layers/dense/layer.hpp"
#include "peg/layers/ranking/ranked_layer.hpp"
#include "search/hashed_layer.hpp"

namespace pegstar::peg {

template <int W>
Sweeper<W>::Sweeper(const MoveGenerator<W>& generator, budget::Control& control)
    : generator_(&generator),
      control_(&control),
      workspaces_(control, generator, control.memory()) {}

// A bitmap is several times faster than a hash set, but must be cleared and scanned in full.
template <int W>
auto Sweeper<W>::new_layer(const Position& example, std::size_t expected_size) -> LayerPtr {
  if constexpr (W == 1) {
    constexpr double most_words_per_position = 8;
    const Geometry& geometry = generator_->geometry();
    const double words = Ranking::estimate_words(geometry, example.count());
    if (geometry.size() <= Ranking::most_holes &&
        words <= most_words_per_position * static_cast<double>(expected_size) &&
        words * sizeof(std::uint64_t) < static_cast<double>(control_->memory()->spare())) {
      if (!ranking_) ranking_ = std::make_shared<Ranking>(geometry, control_->memory());
      return std::make_unique<RankedLayer>(ranking_, example, *control_);
    }
  }
  return std::make_unique<search::HashedLayer<Position>>(expected_size, *control_);
}

template <int W>
std::optional<Bits<W>> Sweeper<W>::any_member(const Set& layer) {
  std::vector<Position>& chunk = workspaces_[0].chunk;
  for (std::size_t i = 0; i < layer.chunk_count(); ++i) {
    layer.read(i, chunk);
    if (!chunk.empty()) return chunk[0];
  }
  return std::nullopt;
}

template <int W>
auto Sweeper<W>::layer_of(std::span<const Position> positions) -> LayerPtr {
  auto layer = std::make_unique<search::HashedLayer<Position>>(positions.size(), *control_);
  for (const Position& position : positions)
    layer->insert(std::array{generator_->canonical(position)});
  layer->seal();
  return layer;
}

template <int W>
auto Sweeper<W>::step(const Set& from, Direction direction, const Set* within, const Filter& filter)
    -> LayerPtr {
  // Flipping any line that has one peg more (or fewer) than holes gives a position of the
  // children's count and class, whether or not it is a jump.
  std::optional<Position> example;
  if (const std::optional<Position> parent = any_member(from)) {
    const int pegs_on_line = direction == Direction::forward ? 2 : 1;
    for (int line = 0; line < std::ssize(generator_->geometry().lines()) && !example; ++line) {
      const Position& holes = generator_->line(line);
      if ((*parent & holes).count() == pegs_on_line) example = *parent ^ holes;
    }
  }
  const std::size_t expected_size =
      within == nullptr ? 2 * from.size() : std::min(from.size(), within->size()) / 2;
  LayerPtr next = example
                      ? new_layer(*example, expected_size)
                      : std::make_unique<search::HashedLayer<Position>>(expected_size, *control_);
  visited_ += from.size();
  for_each_batch(from, [&](unsigned worker, std::span<Position> batch) {
    if (filter) batch = filter(worker, batch);
    const std::span children = generator_->expand(batch, direction, workspaces_[worker].children);
    next->insert(within == nullptr ? children : within->keep_members(children));
  });
  next->seal();
  return next;
}

// A bitmap pays once for its tables, and then for each word of each block in use. Where positions
// are few most blocks are empty, and to change the form of a layer costs about as much as a step.
template <int W>
bool Sweeper<W>::is_worth_bitmap(const PositionSet<W>& from) {
  constexpr double most_words_to_enter = 16;
  constexpr double most_words_to_stay = 64;
  const Geometry& geometry = generator_->geometry();
  if (geometry.size() > dense::most_holes || from->size() == 0) return false;
  const std::size_t patterns = std::size_t{1} << dense::Widths::suiting(geometry).low;
  if (!plan_ && from->size() < patterns / 2) return false;
  const int pegs = from.dense_ ? from.dense_->kind().pegs : any_member(*from)->count();
  return Ranking::estimate_words(geometry, pegs) <=
         static_cast<double>(from->size()) *
             (from.dense_ ? most_words_to_stay : most_words_to_enter);
}

template <int W>
std::uint64_t Sweeper<W>::bitmap_bytes(int pegs) const {
  constexpr double bytes_per_word = 10;  // With the padding of rows.
  return static_cast<std::uint64_t>(bytes_per_word *
                                    Ranking::estimate_words(generator_->geometry(), pegs));
}

template <int W>
std::unique_ptr<dense::Layer> Sweeper<W>::as_bitmap(const Set& set)
  requires(W == 1)
{
  if (!plan_) {
    const Geometry& geometry = generator_->geometry();
    const auto widths = dense::Widths::within(geometry, control_->memory()->spare());
    plan_ = std::make_shared<dense::Plan>(*generator_,
                                          dense::Arrangement::suiting(geometry, widths), *control_);
  }
  return dense::Layer::of(plan_, set);
}

template <int W>
PositionSet<W> Sweeper<W>::expand(const PositionSet<W>& from, Direction direction,
                                  PositionSet<W> within, const Filter& filter) {
  if constexpr (W == 1) {
    const auto by_bitmap = [&]() -> PositionSet<W> {
      const auto converted = from.dense_ ? nullptr : as_bitmap(*from);
      const dense::Layer& parents = from.dense_ ? *from.dense_ : *converted;
      if (!within) return parents.step(direction);
      within.dense_->keep_children_of(parents, direction);
      return std::move(within);
    };
    // A narrowing that runs out of memory has cleared only bits that `step` would not keep either.
    const bool suits_bitmap = !within.listed_ && is_worth_bitmap(from);
    if (auto next = suits_bitmap ? budget::if_it_fits(by_bitmap) : std::nullopt) {
      visited_ += from->size();
      return std::move(*next);
    }
  }
  return step(*from, direction, within.get(), filter);
}

// If a full bitmap cannot be replaced in the memory, no listed layer fits beside it either.
template <int W>
PositionSet<W> Sweeper<W>::replace(PositionSet<W> from) {
  if constexpr (W == 1) {
    if (from.listed_ && is_worth_bitmap(from)) {
      if (auto bitmap = budget::if_it_fits([&] { return as_bitmap(*from); }))
        from = std::move(*bitmap);
    }
    constexpr std::uint64_t least_listed_bytes = 16;
    const std::uint64_t bytes = from.dense_ ? bitmap_bytes(from.dense_->kind().pegs - 1) : 0;
    if (control_->memory()->spare() < 2 * bytes && bytes <= least_listed_bytes * from->size()) {
      visited_ += from->size();
      return dense::Layer::replace(std::move(from.dense_));
    }
  }
  return expand(from, Direction::forward);
}

template <int W>
auto Sweeper<W>::listed(PositionSet<W> set) -> LayerPtr {
  if (W > 1 || set.listed_) return std::move(set.listed_);
  LayerPtr layer = new_layer(any_member(*set).value_or(Position{}), set->size());
  for_each_batch(*set, [&](unsigned, std::span<Position> batch) { layer->insert(batch); });
  layer->seal();
  return layer;
}

template <int W>
auto Sweeper<W>::complement(const Layer& layer) -> LayerPtr {
  const Position all = Position::first(generator_->geometry().size());
  LayerPtr swapped = new_layer(any_member(layer).value_or(Position{}) ^ all, layer.size());
  for_each_batch(layer, [&](unsigned, std::span<Position> batch) {
    for (Position& position : batch) position = generator_->canonical(position ^ all);
    swapped->insert(batch);
  });
  swapped->seal();
  return swapped;
}

template <int W>
PositionSet<W> Sweeper<W>::complement(const PositionSet<W>& set) {
  if (set.dense_) return set.dense_->complement();
  return complement(*set.listed_);
}

template <int W>
void Sweeper<W>::for_each_batch(const Set& layer,
                                const std::function<void(unsigned, std::span<Position>)>& visit) {
  const std::size_t batch_size = generator_->batch_size();
  budget::parallel_for(*control_, layer.chunk_count(), [&](unsigned worker, std::size_t index) {
    std::vector<Position>& chunk = workspaces_[worker].chunk;
    layer.read(index, chunk);
    for (std::size_t first = 0; first < chunk.size(); first += batch_size) {
      if constexpr (W > 1) control_->check();
      visit(worker, std::span(chunk).subspan(first, std::min(batch_size, chunk.size() - first)));
    }
  });
}

template <int W>
void Sweeper<W>::for_each_expanded(
    const Layer& layer, Direction direction, const Layer& next,
    const std::function<void(unsigned, const ExpandedBatch&)>& visit) {
  for_each_batch(layer, [&](unsigned worker, std::span<Position> batch) {
    Workspace& workspace = workspaces_[worker];
    const std::span children = generator_->expand(batch, direction, workspace.children);
    workspace.indices.resize(std::max(workspace.indices.size(), batch.size() + children.size()));
    const std::span indices(workspace.indices);
    layer.locate(batch, indices.data());
    next.locate(children, indices.data() + batch.size());
    visit(worker, {batch,
                   indices.first(batch.size()),
                   indices.subspan(batch.size(), children.size()),
                   {workspace.children.ends.data(), batch.size()}});
  });
}

template <int W>
std::uint64_t Sweeper<W>::count_all(const PositionSet<W>& set) {
  return set.dense_ ? set.dense_->count_all() : count_all(*set.listed_);
}

template <int W>
std::uint64_t Sweeper<W>::count_all(const Layer& layer) {
  if (generator_->group().size() == 1) return layer.size();
  std::atomic<std::uint64_t> total = 0;
  for_each_batch(layer, [&](unsigned, std::span<Position> batch) {
    total += generator_->total_orbit_size(batch);
  });
  return total;
}

template class Sweeper<1>;
template class Sweeper<2>;
template class Sweeper<8>;

}  // namespace pegstar::peg
