#include "peg/layers/dense/layer.hpp"

#include <algorithm>
#include <numeric>

namespace pegstar::peg::dense {
namespace {

std::uint64_t reversed(std::uint64_t word) {
  word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
  word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
  word = (word >> 4 & 0x0f0f0f0f0f0f0f0f) | (word & 0x0f0f0f0f0f0f0f0f) << 4;
  return __builtin_bswap64(word);
}

void reverse_row(std::span<const std::uint64_t> row, std::size_t columns, std::uint64_t* target) {
  const std::size_t padding = row.size() * 64 - columns;
  __uint128_t window = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    window = window << 64 | reversed(row[i]);
    target[row.size() - 1 - i] = static_cast<std::uint64_t>(window >> padding);
  }
}

}  // namespace

Layer::Layer(std::shared_ptr<Plan> plan, Kind kind)
    : plan_(std::move(plan)),
      kind_(kind),
      tables_(plan_->control->memory()),
      parts_(plan_->layout.top.all() + 1) {}

void Layer::change_blocks(const Plan::Change& change, const Plan::Progress& progress) {
  const std::size_t table_bytes = plan_->layout.low.kind_count() * sizeof(Block);
  tables_.set(parts_.size() * table_bytes);
  sums_ = plan_->change_blocks(kind_, parts_, plan_->all_tops(), change, progress);
  tables_.set(std::ranges::count_if(parts_, [](const Part& it) { return !it.blocks.empty(); }) *
              table_bytes);
}

std::size_t Layer::chunk_count() const { return parts_.size() * plan_->layout.low.kind_count(); }

std::unique_ptr<Layer> Layer::of(const std::shared_ptr<Plan>& plan, const Set& set) {
  const Layout& layout = plan->layout;
  const std::size_t chunks = (layout.top.all() + 1UL) * layout.low.kind_count();
  std::pmr::vector<std::pmr::vector<Code>> by_chunk(chunks, plan->control->memory());
  const auto chunk_of = [&](std::size_t top, int columns) {
    return top * layout.low.kind_count() + columns;
  };
  Code code = 0;
  std::vector<Position> keys;
  MoveGenerator<1>::Images images;
  for (std::size_t chunk = 0; chunk < set.chunk_count(); ++chunk) {
    set.read(chunk, keys);
    for (const Position& key : keys) {
      plan->generator->images_of(key, images);
      for (const Position& image : std::span(images).first(plan->generator->group().size())) {
        code = layout.code_of(image.words[0]);
        by_chunk[chunk_of(layout.top_of(code), layout.low.number_of(layout.low_of(code)))]
            .push_back(code);
      }
    }
  }
  auto layer = std::make_unique<Layer>(plan, layout.kind_of(code));
  layer->change_blocks([&](const Place& place, BlockBuilder& builder,
                           Block& block) -> std::uint64_t {
    const std::span codes = by_chunk[chunk_of(place.top, Field::number(place.columns))];
    if (codes.empty()) return 0;
    const Matrix bits = builder.blank(place);
    for (const Code it : codes)
      bits.set(layout.middle.rank_of(layout.middle_of(it)), layout.low.rank_of(layout.low_of(it)));
    return builder.keep(block);
  });
  return layer;
}

std::unique_ptr<Layer> Layer::step(Direction direction) const {
  auto next = std::make_unique<Layer>(plan_, after_jump(kind_, direction));
  next->change_blocks(plan_->children_of(parts_, direction));
  return next;
}

// A jump adds at most one peg to the middle holes, so later blocks need no parent with fewer there
// than those just made.
std::unique_ptr<Layer> Layer::replace(std::unique_ptr<Layer> parents) {
  Plan& plan = *parents->plan_;
  const auto free_rows_below = [&](int row_pegs) {
    for (std::uint32_t top = 0; top < parents->parts_.size(); ++top) {
      const int pegs = parents->kind_.pegs - plan.layout.top.kind_of(top).pegs;
      for (int number = 0; Block & block : parents->parts_[top].blocks) {
        if (pegs - Field::kind(number++).pegs < row_pegs) block = {};
      }
    }
  };
  auto next =
      std::make_unique<Layer>(parents->plan_, after_jump(parents->kind_, Direction::forward));
  next->change_blocks(plan.children_of(parents->parts_, Direction::forward), free_rows_below);
  return next;
}

void Layer::keep_children_of(const Layer& parents, Direction direction) {
  const Routes& routes = plan_->routes(direction);
  change_blocks([&](const Place& place, BlockBuilder& builder, Block& block) -> std::uint64_t {
    return !block.empty() && builder.gather_children(place, routes, parents.parts_)
               ? builder.narrow(block)
               : 0;
  });
}

// Swapping pegs and holes reverses the order of patterns, and so of rows and columns.
std::unique_ptr<Layer> Layer::complement() const {
  const Layout& layout = plan_->layout;
  auto swapped = std::make_unique<Layer>(plan_, layout.kind_of(layout.all()) - kind_);
  swapped->change_blocks(
      [&](const Place& place, BlockBuilder& builder, Block& block) -> std::uint64_t {
        const Matrix* source = parts_[place.top ^ layout.top.all()].block(
            layout.low.kind_of(layout.low.all()) - place.columns);
        if (source == nullptr) return 0;
        const Matrix bits = builder.blank(place);
        for (std::size_t row = 0; row < bits.rows; ++row) {
          reverse_row({source->row(row), bits.row_words()}, bits.columns,
                      bits.row(bits.rows - 1 - row));
        }
        return builder.keep(block);
      });
  return swapped;
}

void Layer::read(std::size_t chunk, std::vector<Position>& keys) const {
  keys.clear();
  const Layout& layout = plan_->layout;
  const auto top = static_cast<std::uint32_t>(chunk / layout.low.kind_count());
  const Kind columns = Field::kind(static_cast<int>(chunk % layout.low.kind_count()));
  const Place place{top, kind_ - layout.top.kind_of(top) - columns, columns};
  const Matrix* block = parts_[top].block(columns);
  if (block == nullptr) return;
  thread_local std::vector<std::uint64_t> lows;
  lows.clear();
  for (const std::uint32_t low : layout.low.patterns(place.columns))
    lows.push_back(layout.position_of(low));
  const std::span middles = layout.middle.patterns(place.rows);
  keys.resize(kernels::count_bits({block->bits, block->rows * block->stride}, nullptr));
  Position* next = keys.data();
  for (std::size_t row = 0; row < middles.size(); ++row) {
    const std::span words(block->row(row), block->row_words());
    if (std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::bit_or()) == 0) continue;
    const std::uint64_t high = layout.position_of(layout.join(place.top, middles[row], 0));
    for (int word = 0; word < std::ssize(words); ++word) {
      numeric::for_each_bit(words[word], word * 64,
                            [&](int column) { *next++ = {{high | lows[column]}}; });
    }
  }
  keys.resize(plan_->generator->keep_canonical(keys).size());
}

std::span<Layer::Position> Layer::keep_members(std::span<Position> keys) const {
  const Layout& layout = plan_->layout;
  // A run of words is fetched before any is read.
  constexpr std::size_t run = 64;
  std::size_t kept = 0;
  for (std::size_t first = 0; first < keys.size(); first += run) {
    const std::size_t count = std::min(run, keys.size() - first);
    std::array<Bit, run> bits{};
    for (std::size_t i = 0; i < count; ++i) {
      const Code code = layout.code_of(keys[first + i].words[0]);
      bits[i] = parts_[layout.top_of(code)].find(layout, code);
      __builtin_prefetch(bits[i].word);
    }
    for (std::size_t i = 0; i < count; ++i) {
      keys[kept] = keys[first + i];
      kept += bits[i].value();
    }
  }
  return keys.first(kept);
}

}  // namespace pegstar::peg::dense
