// The inner loops of a sweep by rows, chosen at run time like those of peg/rules/kernels.hpp. They
// need only masks, shifts and swaps of words, which every processor has.
#pragma once

#include <cstring>

#include "peg/layers/rim/atlas.hpp"

namespace pegstar::peg::rows {

/// The rows that are not empty among some consecutive places. Each is cut to the words that its
/// lanes use, and there is room to read the last one whole.
struct Chunk {
  std::uint64_t* words = nullptr;
  std::uint32_t* cores = nullptr;
  std::uint32_t size = 0;
  std::uint32_t words_a_row = row_words;

  /// Those past the row's lanes may be anything.
  [[nodiscard]] const std::uint64_t* words_of(std::size_t index) const {
    return words + index * words_a_row;
  }
  [[nodiscard]] Row row(std::size_t index) const {
    Row whole;
    copy(words_of(index), whole.words.data());
    return whole;
  }
  /// Appends the row unless it is empty. There must be room for it even so.
  void add(std::uint32_t core, const Row& row) {
    copy(row.words.data(), words + std::size_t{size} * words_a_row);
    cores[size] = core;
    size += row.any() ? 1 : 0;
  }

 private:
  void copy(const std::uint64_t* from, std::uint64_t* to) const {
    // A length that the compiler knows saves a call.
    switch (words_a_row) {
      case 1: std::memcpy(to, from, sizeof *to); break;
      case 2: std::memcpy(to, from, 2 * sizeof *to); break;
      case 4: std::memcpy(to, from, 4 * sizeof *to); break;
      default: std::memcpy(to, from, sizeof(Row));
    }
  }
};

/// A row's number is the first place of its chunk, plus its index there.
struct Directory {
  const Chunk* chunks;
  const std::uint32_t* entries;  ///< By place: 0 for no row, or 1 more than its number.

  [[nodiscard]] const std::uint64_t* words_of(std::uint32_t number) const {
    return chunks[number / chunk_places].words_of(number % chunk_places);
  }
  [[nodiscard]] Row row(std::uint32_t number) const {
    return chunks[number / chunk_places].row(number % chunk_places);
  }
};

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

/// For each core that a jump from these may lead to, writes 1 more than it at its place.
/// Other threads may be doing the same.
void mark_children(const Atlas& atlas, std::span<const std::uint32_t> cores,
                   std::uint32_t* entries);

/// `images` has `batch_rows` rows for each symmetry, of which the first are a batch's own. Adds to
/// those all that jumps in `direction` make of the linked rows, and then of themselves. The other
/// rows must be empty, and are left so.
void spread(const Atlas& atlas, Directory directory, std::span<const std::uint32_t> cores,
            std::span<const Link> links, Direction direction, Row* images);

Row reordered(const Row& row, const Network& network);

}  // namespace pegstar::peg::rows
