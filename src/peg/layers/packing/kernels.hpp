// Packs rows of bits into about half of their bytes, each by itself, so that any one can be read.
//
//   | which words are differences | for each word, which bytes are not 0 | those bytes |
//
// A word is given as its difference from the one before, by exclusive or, if that has fewer bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace pegstar::peg::packing {

/// A word's bytes are moved together, so there must be so many to spare after a packed row.
inline constexpr std::size_t spare_bytes = sizeof(std::uint64_t);

/// For a row of 1 to 8 words.
constexpr std::size_t most_bytes(std::size_t width) { return 1 + 9 * width; }

/// Returns the end of what it has written.
std::byte* pack(std::span<const std::uint64_t> row, std::byte* packed);

/// Writes `width` words for each row, one row after another.
void unpack(std::span<const std::byte* const> packed, std::size_t width, std::uint64_t* words);

}  // namespace pegstar::peg::packing
