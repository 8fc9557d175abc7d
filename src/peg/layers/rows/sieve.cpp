#include "peg/layers/rows/sieve.hpp"

#include "peg/estimates/pagoda_choice.hpp"

namespace pegstar::peg::rows {
namespace {

Puzzle<1> flipped_puzzle(const Geometry& geometry, Bits<1> flip, Bits<1> origin,
                         std::span<const Bits<1>> ends) {
  std::vector<Bits<1>> goals;
  for (const Bits<1> end : ends) goals.push_back(end ^ flip);
  return {&geometry, origin ^ flip, goals, goals[0].count()};
}

}  // namespace

Sieve::Sieve(const Atlas& atlas, Direction direction, Bits<1> origin, std::span<const Bits<1>> ends)
    : atlas_(&atlas),
      flip_(Bits<1>::first(direction == Direction::forward ? 0 : atlas.rim.geometry->size())),
      aim_(flipped_puzzle(*atlas.rim.geometry, flip_, origin, ends)),
      pagodas_(aim_) {}

template <class Visit>
void Sieve::for_each_position(std::uint32_t core, const Row& row, Visit visit) const {
  const std::uint64_t pegs = pegs_in(atlas_->rim.core, core) ^ flip_.words[0];
  const unsigned phase = atlas_->cores.phase_of(core);
  row.for_each(
      [&](unsigned lane) { visit(lane, Bits<1>{{pegs ^ atlas_->lanes.pegs(phase, lane)}}); });
}

void Sieve::learn(const RowStore& store, int wave, std::size_t rows,
                  const budget::Control& control) {
  constexpr std::size_t rows_per_program = 300;
  constexpr std::size_t most_programs = 16;
  constexpr std::size_t most_functions = 32;
  constexpr std::size_t chunks_drawn = 32;
  constexpr int rows_drawn = 8;
  constexpr std::size_t most_survivors = 48;
  const std::size_t programs = std::min(most_programs, rows / rows_per_program);
  if (programs == 0) return;

  numeric::Random random(rows);
  const auto [first, end] = store.places().chunks_of(wave);
  std::vector<Bits<1>> sample;
  ChunkRoom room;
  for (std::size_t draw = 0; draw < chunks_drawn; ++draw) {
    const Chunk chunk = store.open(first + random.below(end - first), room);
    for (int i = 0; i < rows_drawn && chunk.size > 0; ++i) {
      const std::size_t row = random.below(chunk.size);
      // Each position in turn replaces the choice so far with a chance that keeps all equal.
      Bits<1>& choice = sample.emplace_back();
      std::size_t seen = 0;
      for_each_position(chunk.cores[row], chunk.row(row), [&](unsigned, Bits<1> position) {
        if (random.below(++seen) == 0) choice = position;
      });
    }
  }
  // With several goals a function may refute little alone, and much together with the others.
  const std::size_t least_refuted = aim_.goals.size() == 1 ? sample.size() / 64 + 1 : 0;
  if (pagodas_.pagodas().size() < most_functions)
    extend_pagodas(pagodas_, sample, programs, least_refuted, random, control);
  const std::size_t left =
      std::ranges::count_if(sample, [&](Bits<1> it) { return !pagodas_.refutes(it); });
  most_positions_ = most_survivors * sample.size() / (left + 1);
}

void Sieve::sift(std::uint32_t core, Row& row) const {
  if (pagodas_.pagodas().empty() || kernels::count_bits(row.words, nullptr) > most_positions_)
    return;
  Row dead;
  for_each_position(core, row, [&](unsigned lane, Bits<1> position) {
    dead.words[lane / 64] |= std::uint64_t{pagodas_.refutes(position)} << lane % 64;
  });
  row ^= dead;
}

}  // namespace pegstar::peg::rows
