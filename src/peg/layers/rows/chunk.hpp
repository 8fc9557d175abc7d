#pragma once

#include <cstring>

#include "peg/layers/places/links.hpp"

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

/// A worker's scratch space for any chunk.
struct ChunkRoom {
  alignas(Row) std::array<std::uint64_t, chunk_places * row_words> words{};
  std::array<std::uint32_t, chunk_places> cores{};

  Chunk empty(unsigned words_a_row) { return {words.data(), cores.data(), 0, words_a_row}; }
};

/// Of the row with this number, which must be whole.
inline const std::uint64_t* words_of(const Chunk* chunks, std::uint32_t number) {
  return chunks[number / chunk_places].words_of(number % chunk_places);
}

}  // namespace pegstar::peg::rows
