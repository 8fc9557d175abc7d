// The inner loops of a sweep by rows, chosen at run time like those of peg/rules/kernels.hpp. They
// need only masks, shifts and swaps of words, which every processor has.
#pragma once

#include "peg/layers/rows/directory.hpp"

namespace pegstar::peg::rows {

/// Rows are made so many at a time, which hides the wait for their neighbours.
inline constexpr std::size_t batch_rows = 16;

/// A passage between a row of a batch and a neighbour, as the neighbour sees it: the symmetry that
/// makes the neighbour's core canonical has been applied to both.
struct Link {
  std::uint32_t neighbour;  ///< Its number.
  std::uint16_t mask;       ///< For Passages::masks: the passage, and the neighbour's phase.
  std::uint16_t image;      ///< The symmetry times `batch_rows`, plus the row's place in the batch.

  [[nodiscard]] unsigned passage() const { return mask >> phase_bits; }
  [[nodiscard]] unsigned symmetry() const { return image / batch_rows; }
  [[nodiscard]] unsigned row() const { return image % batch_rows; }
};

/// The links in `direction` from a batch of cores to rows that exist, in the order of the batch.
std::span<Link> find_links(const Atlas& atlas, Directory directory,
                           std::span<const std::uint32_t> cores, Direction direction, Link* room);

/// Sets the bit for the place of each core that a jump in `direction` from these may lead to.
void mark_children(const Atlas& atlas, std::span<const std::uint32_t> cores, Direction direction,
                   std::uint64_t* marks);

/// `images` has `batch_rows` rows for each symmetry, of which the first are a batch's own. Adds to
/// those all that jumps in `direction` make of the linked rows, and then of themselves. The other
/// rows must be empty, and are left so.
void spread(const Atlas& atlas, Directory directory, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images);

Row reordered(const Row& row, const Network& network);

}  // namespace pegstar::peg::rows
