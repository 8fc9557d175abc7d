// The inner loops by themselves, on the English game or its largest layer, beside a plain copy.
#include <benchmark/benchmark.h>

#include <cstring>

#include "lattice/boards.hpp"
#include "peg/layers/blocks/kernels.hpp"
#include "peg/layers/dense/layer.hpp"
#include "peg/layers/rows/row_set.hpp"
#include "peg/layers/sweeper.hpp"
#include "star/rules/position.hpp"

namespace {

using namespace pegstar;
using peg::Direction;
using Word = peg::Bits<1>;

struct English {
  English() {
    const auto start = Word::of(geometry.holes_at(drawing.pegs));
    layer = sweeper.layer_of(std::array{start});
    for (int jump = 0; jump < geometry.size() / 2 - 1; ++jump)
      layer = sweeper.expand(layer, Direction::forward);
  }

  schema::Diagram drawing = lattice::builtin_board("english").value_or(schema::Diagram{});
  peg::Geometry geometry{drawing.board};
  budget::Control control{{1}};
  peg::MoveGenerator<1> generator{geometry, geometry.symmetries(), control.memory()};
  peg::Sweeper<1> sweeper{generator, control};
  peg::PositionSet<1> layer;
};

void set_work(benchmark::State& state, std::size_t items, std::size_t bytes = 0) {
  if (items > 0) state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
  if (bytes > 0) state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes));
}

/// Bytes are those read plus those written, here and in `dense_step`.
void copy_memory(benchmark::State& state) {
  const std::vector<char> source(state.range(), 1);
  std::vector<char> target(source.size());
  while (state.KeepRunning()) {
    std::memcpy(target.data(), source.data(), source.size());
    benchmark::DoNotOptimize(target.data());
  }
  set_work(state, 0, 2 * source.size());
}

void dense_step(benchmark::State& state) {
  English english;
  const auto plan = std::make_shared<peg::dense::Plan>(
      english.generator, peg::dense::Arrangement::suiting(english.geometry), english.control);
  const auto layer = peg::dense::Layer::of(plan, *english.layer);
  std::size_t bytes = 0;
  for (const auto next = layer->step(Direction::forward);
       const auto* it : {layer.get(), next.get()}) {
    for (const peg::dense::Part& part : it->parts()) {
      for (const peg::dense::Block& block : part.blocks)
        bytes += block.words.size() * sizeof(std::uint64_t);
    }
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(layer->step(Direction::forward));
  set_work(state, layer->size(), bytes);
}

/// All the reachable positions. Each row is written once, and read for each jump from it.
void sweep_by_rows(benchmark::State& state) {
  using peg::rows::RowSet;
  English english;
  const peg::Puzzle<1> puzzle{&english.geometry,
                              Word::first(english.geometry.size()) ^ Word::single(state.range())};
  const auto rim = peg::rows::Rim::widest(english.geometry, puzzle.start_symmetries());
  RowSet set(rim.value(), puzzle.start, {}, english.control);
  peg::rows::LinkFinder finder(set, Direction::backward);
  std::size_t rows = 0;
  std::size_t links = 0;
  set.find_reachable([&](unsigned, const peg::rows::Chunk& chunk) {
    rows += chunk.size;
    for (std::size_t i = 0; i < chunk.size; ++i) links += finder.find({chunk.cores + i, 1}).size();
  });
  while (state.KeepRunning())
    RowSet(rim.value(), puzzle.start, {.is_passing = true}, english.control).find_reachable();
  set_work(state, rows, (rows + links) * sizeof(peg::rows::Row));
}

void step_by_positions(benchmark::State& state) {
  English english;
  const auto layer = english.sweeper.listed(std::move(english.layer));
  while (state.KeepRunning())
    benchmark::DoNotOptimize(english.sweeper.step(*layer, Direction::forward));
  set_work(state, layer->size());
}

void transpose_block(benchmark::State& state) {
  using peg::dense::Matrix;
  const auto side = static_cast<std::size_t>(state.range());
  budget::Control control({1});
  const std::size_t words = peg::dense::transposing_words(side, side);
  budget::Buffer<std::uint64_t> room(3 * words, control.memory());
  while (state.KeepRunning()) {
    peg::dense::transpose(Matrix::tight(&room[0], side, side),
                          Matrix::tight(&room[words], side, side), &room[2 * words]);
  }
  set_work(state, 0, side * side / 4);
}

void list_star_moves(benchmark::State& state) {
  const star::Board board({4, star::default_seats(2)});
  star::Position position(board);
  numeric::Random random(1);
  std::vector<star::Ply> plies;
  const auto list = [&](int player) {
    plies.clear();
    position.for_each_ply(player, [&](star::Ply ply) { plies.push_back(ply); });
  };
  for (int move = 0; move < state.range(); ++move) {
    list(move % 2);
    position.play(plies[random.below(plies.size())]);
  }
  while (state.KeepRunning()) list(0);
  set_work(state, plies.size());
}

BENCHMARK(copy_memory)->Arg(9 << 20)->Arg(256 << 20)->Unit(benchmark::kMillisecond);
// By the vacant hole: the centre has eight symmetries, and the first hole none.
BENCHMARK(sweep_by_rows)->Arg(16)->Arg(0)->Unit(benchmark::kMillisecond);
BENCHMARK(dense_step)->Unit(benchmark::kMillisecond);
BENCHMARK(step_by_positions)->Unit(benchmark::kMillisecond);
BENCHMARK(transpose_block)->Arg(400);
BENCHMARK(list_star_moves)->Arg(4)->Arg(40);

}  // namespace

BENCHMARK_MAIN();
