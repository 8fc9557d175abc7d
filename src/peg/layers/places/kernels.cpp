#include "peg/layers/places/kernels.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peg/layers/places/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegstar::peg::rows {
namespace HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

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

/// `name(core)` gives what a link holds of its neighbour. Returns their number.
template <class Name>
HWY_INLINE std::size_t list_links(const Atlas& atlas, Cores::Lookup lookup,
                                  std::span<const std::uint32_t> batch, Direction direction,
                                  Link* HWY_RESTRICT links, Name name) {
  Link* end = links;
  for_each_neighbour(atlas.passages, batch, direction,
                     [&](unsigned row, unsigned passage, std::uint32_t core, unsigned symmetry)
                         HWY_ATTR {
                           const unsigned mask = passage << phase_bits | lookup.phase_of(core);
                           *end++ = {name(core), static_cast<std::uint16_t>(mask),
                                     static_cast<std::uint16_t>(symmetry * batch_rows + row)};
                         });
  return end - links;
}

}  // namespace

std::size_t find_neighbours(const Atlas& atlas, std::span<const std::uint32_t> batch,
                            Direction direction, Link* links) {
  return list_links(atlas, atlas.cores.lookup(), batch, direction, links,
                    [](std::uint32_t core) HWY_ATTR { return core; });
}

std::size_t keep_rows(Directory directory, std::span<Link> links) {
  std::size_t count = 0;
  for (const Link link : links) {
    const bool has_row = directory.has_row(link.neighbour);
    links[count] = {directory.number_at(link.neighbour), link.mask, link.image};
    count += has_row ? 1 : 0;
  }
  return count;
}

std::size_t find_ranked_links(const Atlas& atlas, Ranks ranks, Directory directory,
                              std::span<const std::uint32_t> batch, Direction direction,
                              Link* links) {
  const std::size_t count =
      list_links(atlas, ranks.cores, batch, direction, links, [&](std::uint32_t core) HWY_ATTR {
        const std::uint32_t place = ranks.place_of(core);
        __builtin_prefetch(&directory.page_of(place));
        return place;
      });
  return HWY_NAMESPACE::keep_rows(directory, {links, count});
}

void mark_ranked_children(const Atlas& atlas, Ranks ranks, std::span<const std::uint32_t> cores,
                          Direction direction, std::uint64_t* HWY_RESTRICT marks) {
  for_each_neighbour(atlas.passages, cores, direction,
                     [&](unsigned, unsigned, std::uint32_t core, unsigned) HWY_ATTR {
                       const std::uint32_t place = ranks.place_of(core);
                       marks[place / 64] |= std::uint64_t{1} << place % 64;
                     });
}

std::size_t slot_for(const CoreTable& table, std::uint32_t core) {
  const hn::CappedTag<std::uint32_t, CoreTable::bucket_slots> d;
  for (std::size_t first = table.home_of(core);; first += hn::Lanes(d)) {
    if (first == table.keys.size()) first = 0;
    const auto keys = hn::Load(d, &table.keys[first]);
    const std::intptr_t found =
        hn::FindFirstTrue(d, hn::Or(hn::Eq(keys, hn::Set(d, core + 1)), hn::Eq(keys, hn::Zero(d))));
    if (found >= 0) return first + found;
  }
}

void find_hashed_places(const Cores& cores, const CoreTable* tables, std::span<Link> links) {
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::uint32_t later = links[std::min(i + ahead, links.size() - 1)].neighbour;
    tables[cores.wave_of(later)].prefetch(later);
    std::uint32_t& core = links[i].neighbour;
    const CoreTable& table = tables[cores.wave_of(core)];
    core = table.first_place == 0 ? 0 : table.first_place + HWY_NAMESPACE::slot_for(table, core);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace pegstar::peg::rows
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegstar::peg::rows {

HWY_EXPORT(find_neighbours);
HWY_EXPORT(keep_rows);
HWY_EXPORT(find_ranked_links);
HWY_EXPORT(mark_ranked_children);
HWY_EXPORT(slot_for);
HWY_EXPORT(find_hashed_places);

std::span<Link> find_neighbours(const Atlas& atlas, std::span<const std::uint32_t> batch,
                                Direction direction, Link* room) {
  return {room, HWY_DYNAMIC_DISPATCH(find_neighbours)(atlas, batch, direction, room)};
}

std::span<Link> keep_rows(Directory directory, std::span<Link> links) {
  return links.first(HWY_DYNAMIC_DISPATCH(keep_rows)(directory, links));
}

std::span<Link> find_ranked_links(const Atlas& atlas, Ranks ranks, Directory directory,
                                  std::span<const std::uint32_t> batch, Direction direction,
                                  Link* room) {
  return {room,
          HWY_DYNAMIC_DISPATCH(find_ranked_links)(atlas, ranks, directory, batch, direction, room)};
}

void mark_ranked_children(const Atlas& atlas, Ranks ranks, std::span<const std::uint32_t> cores,
                          Direction direction, std::uint64_t* marks) {
  HWY_DYNAMIC_DISPATCH(mark_ranked_children)(atlas, ranks, cores, direction, marks);
}

std::size_t slot_for(const CoreTable& table, std::uint32_t core) {
  return HWY_DYNAMIC_DISPATCH(slot_for)(table, core);
}

void find_hashed_places(const Cores& cores, const CoreTable* tables, std::span<Link> links) {
  HWY_DYNAMIC_DISPATCH(find_hashed_places)(cores, tables, links);
}

}  // namespace pegstar::peg::rows
#endif
