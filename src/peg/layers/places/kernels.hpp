// The inner loops that lead from cores to their neighbours, chosen at run time like those of
// peg/rules/kernels.hpp.
#pragma once

#include "peg/layers/places/core_table.hpp"

namespace pegstar::peg::rows {

/// The tables of RankedPlaces, in a form that an inner loop can keep in registers.
struct Ranks {
  Cores::Lookup cores;
  const std::uint32_t* starts;  ///< [high pattern][weight of the low one]
  std::uint32_t low_weights;

  [[nodiscard]] std::uint32_t place_of(std::uint32_t core) const {
    const Cores::Low& low = cores.lows[core & Cores::low_mask];
    return starts[(core >> Cores::low_bits) * low_weights + low.weight] + low.rank;
  }
};

/// A link to the core of each neighbour of a batch in `direction`, in the order of the batch.
std::span<Link> find_neighbours(const Atlas& atlas, std::span<const std::uint32_t> batch,
                                Direction direction, Link* room);
/// Of links to places, keeps those that have a row, with its number.
std::span<Link> keep_rows(Directory directory, std::span<Link> links);
/// Those two at once.
std::span<Link> find_ranked_links(const Atlas& atlas, Ranks ranks, Directory directory,
                                  std::span<const std::uint32_t> batch, Direction direction,
                                  Link* room);

/// Sets the bit for the place of each neighbour in `direction`.
void mark_ranked_children(const Atlas& atlas, Ranks ranks, std::span<const std::uint32_t> cores,
                          Direction direction, std::uint64_t* marks);

/// The core's slot, or the free one that it would get.
std::size_t slot_for(const CoreTable& table, std::uint32_t core);
/// Turns links to cores into links to places, given a table for each wave. A core that its table
/// lacks gets the place of a free slot, or 0.
void find_hashed_places(const Cores& cores, const CoreTable* tables, std::span<Link> links);

}  // namespace pegstar::peg::rows
