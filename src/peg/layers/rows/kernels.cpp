#include "peg/layers/rows/kernels.hpp"

#include <utility>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peg/layers/rows/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegstar::peg::rows {
namespace HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint64_t, row_words>;

/// Within a vector, each word goes where its index XOR `flip` says.
HWY_INLINE hn::Vec<Tag> flipped(hn::Vec<Tag> words, std::size_t flip) {
  const Tag d;
  const auto indices = hn::Xor(hn::Iota(d, 0), hn::Set(d, flip & (hn::Lanes(d) - 1)));
  return hn::TableLookupLanes(words, hn::IndicesFromVec(d, indices));
}

/// Adds to `target` what a passage makes of those lanes of `source` that `mask` has. The two may be
/// one row, since no lane that a passage leads to allows it.
template <Direction Way, bool IsOneWord>
HWY_INLINE void add_moved(const std::uint64_t* source, const Row& mask, const Passage& passage,
                          Row& target) {
  const Tag d;
  const std::size_t flip = passage.lane_flip / 64;
  const int left = Way == Direction::forward ? passage.up : passage.down;
  const int right = Way == Direction::forward ? passage.down : passage.up;
  if constexpr (IsOneWord) {
    target.words[0] |= (source[0] & mask.words[0]) << left >> right;
    return;
  }
  for (std::size_t i = 0; i < row_words; i += hn::Lanes(d)) {
    const std::size_t from = (i ^ flip) & ~(hn::Lanes(d) - 1);
    const auto allowed = hn::And(hn::LoadU(d, source + from), hn::Load(d, &mask.words[from]));
    const auto moved = hn::ShiftRightSame(hn::ShiftLeftSame(flipped(allowed, flip), left), right);
    hn::Store(hn::Or(hn::Load(d, &target.words[i]), moved), d, &target.words[i]);
  }
}

template <int Bit>
HWY_INLINE Row swapped(const Row& row, const Row& mask) {
  const Tag d;
  Row result;
  for (std::size_t i = 0; i < row_words; i += hn::Lanes(d)) {
    const auto own = hn::Load(d, &row.words[i]);
    auto other = own;
    if constexpr (Bit < 6) {
      constexpr int distance = 1 << Bit;
      const auto lower = hn::Set(d, ~std::uint64_t{0} / ((std::uint64_t{1} << distance) + 1));
      other = hn::Or(hn::And(lower, hn::ShiftRight<distance>(own)),
                     hn::AndNot(lower, hn::ShiftLeft<distance>(own)));
    } else {
      constexpr std::size_t flip = 1 << (Bit - 6);
      other = flip < hn::Lanes(d) ? flipped(own, flip) : hn::Load(d, &row.words[i ^ flip]);
    }
    hn::Store(hn::Xor(own, hn::And(hn::Xor(own, other), hn::Load(d, &mask.words[i]))), d,
              &result.words[i]);
  }
  return result;
}

template <int Stage = 0>
HWY_INLINE void add_reordered(const Row& source, const Network& network, Row& target) {
  constexpr int last = std::tuple_size_v<Network> - 1;
  const Row row = swapped<std::min(Stage, last - Stage)>(source, network[Stage]);
  if constexpr (Stage < last) {
    add_reordered<Stage + 1>(row, network, target);
  } else {
    const Tag d;
    for (std::size_t i = 0; i < row_words; i += hn::Lanes(d)) {
      hn::Store(hn::Or(hn::Load(d, &target.words[i]), hn::Load(d, &row.words[i])), d,
                &target.words[i]);
    }
  }
}

/// A long edge may need many rounds, but seldom does.
template <Direction Way, bool IsOneWord>
HWY_INLINE void jump_on_rim(const Passages& passages, std::span<const std::uint8_t> phases,
                            Row* rows) {
  const Row* masks = passages.masks(Way);
  const std::size_t bytes = phases.size() * sizeof(Row);
  std::array<std::byte, batch_rows * sizeof(Row)> before;  // NOLINT(*-member-init): hot.
  for (int rounds = passages.rounds_on_rim(); rounds > 0; --rounds) {
    if (rounds > 1) std::memcpy(before.data(), rows, bytes);
    for (std::size_t index = passages.first_on_rim(); index < passages.all().size(); ++index) {
      const Passage passage = passages.all()[index];
      for (std::size_t row = 0; row < phases.size(); ++row)
        add_moved<Way, IsOneWord>(rows[row].words.data(), masks[index << phase_bits | phases[row]],
                                  passage, rows[row]);
    }
    if (rounds > 1 && std::memcmp(before.data(), rows, bytes) == 0) return;
  }
}

template <Direction Way, bool IsOneWord>
void spread_with(const Atlas& atlas, const Chunk* chunks, std::span<const std::uint32_t> cores,
                 std::span<const Link> links, Row* images) {
  const Row* masks = atlas.passages.masks(Way);
  const std::span passages = atlas.passages.all();
  // A processor drops a longer burst of fetches.
  constexpr std::size_t ahead = 16;
  for (const Link link : links.first(std::min(ahead, links.size())))
    __builtin_prefetch(words_of(chunks, link.neighbour));
  std::array<std::uint8_t, batch_rows> phases{};
  for (std::size_t row = 0; row < cores.size(); ++row)
    phases[row] = atlas.cores.phase_of(cores[row]);
  std::array<std::uint8_t, batch_rows << symmetry_bits> is_used{};
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    __builtin_prefetch(words_of(chunks, links[std::min(i + ahead, links.size() - 1)].neighbour));
    add_moved<Way, IsOneWord>(words_of(chunks, link.neighbour), masks[link.mask],
                              passages[link.passage()], images[link.image]);
    is_used[link.image] = 1;
  }
  // The used images are listed first, without a branch that would be mispredicted.
  decltype(is_used) used{};
  std::size_t count = 0;
  for (std::size_t image = batch_rows; image < batch_rows * atlas.rim.group.size(); ++image) {
    used[count] = image;
    count += is_used[image];
  }
  for (const unsigned image : std::span(used).first(count)) {
    const unsigned row = image % batch_rows;
    add_reordered(images[image], atlas.lanes.way_back(image / batch_rows, phases[row]),
                  images[row]);
    images[image] = {};
  }
  jump_on_rim<Way, IsOneWord>(atlas.passages, std::span(phases).first(cores.size()), images);
}

}  // namespace

void spread(const Atlas& atlas, const Chunk* chunks, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images) {
  constexpr std::array kernels{
      std::array{spread_with<Direction::forward, false>, spread_with<Direction::forward, true>},
      std::array{spread_with<Direction::backward, false>, spread_with<Direction::backward, true>}};
  kernels[static_cast<int>(direction)][atlas.lanes.words() == 1 ? 1 : 0](atlas, chunks, cores,
                                                                         links, images);
}

void reorder(const Row& row, const Network& network, Row& result) {
  add_reordered(row, network, result);
}

}  // namespace HWY_NAMESPACE
}  // namespace pegstar::peg::rows
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegstar::peg::rows {

HWY_EXPORT(spread);
HWY_EXPORT(reorder);

void spread(const Atlas& atlas, const Chunk* chunks, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images) {
  HWY_DYNAMIC_DISPATCH(spread)(atlas, chunks, cores, links, direction, images);
}

Row reordered(const Row& row, const Network& network) {
  Row result;
  HWY_DYNAMIC_DISPATCH(reorder)(row, network, result);
  return result;
}

}  // namespace pegstar::peg::rows
#endif
