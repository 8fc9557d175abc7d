// How a batch of rows finds its neighbours.
#pragma once

#include <bit>

#include "peg/layers/rim/atlas.hpp"

namespace pegstar::peg::rows {

/// Each core that may have a row has a *place*. A *chunk* is so many consecutive places of a wave.
/// A row's number is the first place of its chunk, plus its index among the rows there.
inline constexpr std::uint32_t chunk_places = 256;

/// Rows are made so many at a time, which hides the wait for their neighbours.
inline constexpr std::size_t batch_rows = 16;

/// Some consecutive places of a chunk.
struct Page {
  static constexpr std::uint32_t places = 32;
  std::uint32_t filled;  ///< A bit for each that has a row.
  std::uint32_t first;   ///< The number of the first such row.
};

/// Which places have a row, and its number.
struct Directory {
  const Page* pages;

  [[nodiscard]] const Page& page_of(std::uint32_t place) const {
    return pages[place / Page::places];
  }
  [[nodiscard]] bool has_row(std::uint32_t place) const {
    return (page_of(place).filled >> place % Page::places & 1) != 0;
  }
  [[nodiscard]] std::uint32_t number_at(std::uint32_t place) const {
    const Page page = page_of(place);
    return page.first + std::popcount(page.filled & ((1U << place % Page::places) - 1));
  }
};

/// A passage between a row of a batch and a neighbour, as the neighbour sees it: the symmetry that
/// makes the neighbour's core canonical has been applied to both.
struct Link {
  std::uint32_t neighbour;  ///< Its number. While that is sought, its core and then its place.
  std::uint16_t mask;       ///< For Passages::masks: the passage, and the neighbour's phase.
  std::uint16_t image;      ///< The symmetry times `batch_rows`, plus the row's place in the batch.

  [[nodiscard]] unsigned passage() const { return mask >> phase_bits; }
  [[nodiscard]] unsigned symmetry() const { return image / batch_rows; }
  [[nodiscard]] unsigned row() const { return image % batch_rows; }
};

/// The most links of a batch.
inline std::size_t most_links(const Atlas& atlas) {
  return batch_rows * atlas.passages.first_on_rim();
}

}  // namespace pegstar::peg::rows
