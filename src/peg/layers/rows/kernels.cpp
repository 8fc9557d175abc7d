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

template <std::size_t Stride>
HWY_INLINE std::uint32_t least_key(const std::uint32_t* keys, const std::uint32_t* flips) {
  if constexpr (Stride <= 2) {
    return std::min(keys[0] ^ flips[0], keys[Stride - 1] ^ flips[Stride - 1]);
  } else {
    const hn::CappedTag<std::uint32_t, 8> d;
    auto least = hn::Xor(hn::LoadU(d, keys), hn::LoadU(d, flips));
    for (std::size_t i = hn::Lanes(d); i < Stride; i += hn::Lanes(d))
      least = hn::Min(least, hn::Xor(hn::LoadU(d, keys + i), hn::LoadU(d, flips + i)));
    return hn::GetLane(hn::MinOfLanes(d, least));
  }
}

/// Calls `visit(row, passage, core, symmetry)` for each neighbour of each core: the passage's image
/// under the symmetry leads to the canonical `core`.
template <std::size_t Stride, class Visit>
HWY_INLINE void for_each_neighbour_with(const Passages& passages,
                                        std::span<const std::uint32_t> cores, Direction direction,
                                        Visit visit) {
  const std::uint32_t* flips = passages.key_flips();
  const std::uint16_t* images = passages.images();
  for (unsigned row = 0; row < cores.size(); ++row) {
    std::array<std::uint32_t, Stride> keys{cores[row] << symmetry_bits};
    if constexpr (Stride > 1) passages.keys_of<Stride>(cores[row], keys.data());
    for (unsigned first = 0; first < passages.first_on_rim(); first += 64) {
      for (auto open = passages.open(cores[row], direction, first); open != 0; open &= open - 1) {
        const unsigned passage = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(open);
        const std::uint32_t key = least_key<Stride>(keys.data(), flips + passage * Stride);
        const unsigned symmetry = Stride == 1 ? 0 : key % (1U << symmetry_bits);
        visit(row, Stride == 1 ? passage : images[passage * Stride + symmetry],
              key >> symmetry_bits, symmetry);
      }
    }
  }
}

template <class Visit>
HWY_INLINE void for_each_neighbour(const Passages& passages, std::span<const std::uint32_t> cores,
                                   Direction direction, Visit visit) {
  switch (passages.stride()) {
    case 1: return for_each_neighbour_with<1>(passages, cores, direction, visit);
    case 2: return for_each_neighbour_with<2>(passages, cores, direction, visit);
    case 8: return for_each_neighbour_with<8>(passages, cores, direction, visit);
    default: return for_each_neighbour_with<16>(passages, cores, direction, visit);
  }
}

/// Within a vector, each word goes where its index XOR `flip` says.
HWY_INLINE hn::Vec<Tag> flipped(hn::Vec<Tag> words, std::size_t flip) {
  const Tag d;
  const auto indices = hn::Xor(hn::Iota(d, 0), hn::Set(d, flip & (hn::Lanes(d) - 1)));
  return hn::TableLookupLanes(words, hn::IndicesFromVec(d, indices));
}

/// Adds to `target` what a passage makes of those lanes of `source` that `mask` has. The two may be
/// one row, since no lane that a passage leads to allows it.
template <Direction Way>
HWY_INLINE void add_moved(const std::uint64_t* source, const Row& mask, const Passage& passage,
                          Row& target) {
  const Tag d;
  const std::size_t flip = passage.lane_flip / 64;
  const int left = Way == Direction::forward ? passage.up : passage.down;
  const int right = Way == Direction::forward ? passage.down : passage.up;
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
template <Direction Way>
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
        add_moved<Way>(rows[row].words.data(), masks[index << phase_bits | phases[row]], passage,
                       rows[row]);
    }
    if (rounds > 1 && std::memcmp(before.data(), rows, bytes) == 0) return;
  }
}

template <Direction Way>
void spread_with(const Atlas& atlas, Directory directory, std::span<const std::uint32_t> cores,
                 std::span<const Link> links, Row* images) {
  const Row* masks = atlas.passages.masks(Way);
  const std::span passages = atlas.passages.all();
  // A processor drops a longer burst of fetches.
  constexpr std::size_t ahead = 16;
  for (const Link link : links.first(std::min(ahead, links.size())))
    __builtin_prefetch(directory.words_of(link.neighbour));
  std::array<std::uint8_t, batch_rows> phases{};
  for (std::size_t row = 0; row < cores.size(); ++row)
    phases[row] = atlas.cores.phase_of(cores[row]);
  std::array<std::uint8_t, batch_rows << symmetry_bits> is_used{};
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    __builtin_prefetch(directory.words_of(links[std::min(i + ahead, links.size() - 1)].neighbour));
    add_moved<Way>(directory.words_of(link.neighbour), masks[link.mask], passages[link.passage()],
                   images[link.image]);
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
  jump_on_rim<Way>(atlas.passages, std::span(phases).first(cores.size()), images);
}

}  // namespace

std::size_t find_links(const Atlas& atlas, Directory directory,
                       std::span<const std::uint32_t> cores, Direction direction,
                       Link* HWY_RESTRICT links) {
  Link* end = links;
  const Cores::Lookup lookup = atlas.cores.lookup();
  for_each_neighbour(atlas.passages, cores, direction,
                     [&](unsigned row, unsigned passage, std::uint32_t core, unsigned symmetry)
                         HWY_ATTR {
                           const std::uint32_t place = lookup.place_of(core);
                           const unsigned mask = passage << phase_bits | lookup.phase_of(core);
                           __builtin_prefetch(&directory.page_of(place));
                           *end++ = {place, static_cast<std::uint16_t>(mask),
                                     static_cast<std::uint16_t>(symmetry * batch_rows + row)};
                         });
  std::size_t count = 0;
  for (const Link link : std::span(links, end)) {
    const bool has_row = directory.has_row(link.neighbour);
    links[count] = {directory.number_at(link.neighbour), link.mask, link.image};
    count += has_row ? 1 : 0;
  }
  return count;
}

void mark_children(const Atlas& atlas, std::span<const std::uint32_t> cores, Direction direction,
                   std::uint64_t* marks) {
  const Cores::Lookup lookup = atlas.cores.lookup();
  for_each_neighbour(atlas.passages, cores, direction,
                     [&](unsigned, unsigned, std::uint32_t core, unsigned) HWY_ATTR {
                       const std::uint32_t place = lookup.place_of(core);
                       marks[place / 64] |= std::uint64_t{1} << place % 64;
                     });
}

void spread(const Atlas& atlas, Directory directory, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images) {
  if (direction == Direction::forward)
    return spread_with<Direction::forward>(atlas, directory, cores, links, images);
  spread_with<Direction::backward>(atlas, directory, cores, links, images);
}

void reorder(const Row& row, const Network& network, Row& result) {
  add_reordered(row, network, result);
}

}  // namespace HWY_NAMESPACE
}  // namespace pegstar::peg::rows
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegstar::peg::rows {

HWY_EXPORT(find_links);
HWY_EXPORT(mark_children);
HWY_EXPORT(spread);
HWY_EXPORT(reorder);

std::span<Link> find_links(const Atlas& atlas, Directory directory,
                           std::span<const std::uint32_t> cores, Direction direction, Link* room) {
  return {room, HWY_DYNAMIC_DISPATCH(find_links)(atlas, directory, cores, direction, room)};
}

void mark_children(const Atlas& atlas, std::span<const std::uint32_t> cores, Direction direction,
                   std::uint64_t* marks) {
  HWY_DYNAMIC_DISPATCH(mark_children)(atlas, cores, direction, marks);
}

void spread(const Atlas& atlas, Directory directory, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images) {
  HWY_DYNAMIC_DISPATCH(spread)(atlas, directory, cores, links, direction, images);
}

Row reordered(const Row& row, const Network& network) {
  Row result;
  HWY_DYNAMIC_DISPATCH(reorder)(row, network, result);
  return result;
}

}  // namespace pegstar::peg::rows
#endif
