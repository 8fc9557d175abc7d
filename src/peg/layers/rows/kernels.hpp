// The inner loops of a sweep by rows, chosen at run time like those of peg/rules/kernels.hpp. They
// need only masks, shifts and swaps of words, which every processor has.
#pragma once

#include "peg/layers/rows/chunk.hpp"

namespace pegstar::peg::rows {

/// `images` has `batch_rows` rows for each symmetry, of which the first are a batch's own. Adds to
/// those all that jumps in `direction` make of the linked rows, and then of themselves. The other
/// rows must be empty, and are left so.
void spread(const Atlas& atlas, const Chunk* chunks, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images);

Row reordered(const Row& row, const Network& network);

}  // namespace pegstar::peg::rows
