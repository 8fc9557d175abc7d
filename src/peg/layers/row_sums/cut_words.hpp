// The counts of a row's positions in few bytes: [digit, from the lowest][position]. Each is a word
// with the digit above the position's lane. The words of the last digit are cut short.
#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace pegstar::peg::rows {

static_assert(std::endian::native == std::endian::little, "a word's low bytes must come first");
inline constexpr std::size_t word_bytes = sizeof(std::uint64_t);

/// There must be room after the words to read or write the last one whole.
struct CutWords {
  std::uint16_t size = 0;  ///< The positions.
  std::uint8_t digit_count = 0;
  std::uint8_t last_bytes = 0;

  static std::uint8_t bytes_for(std::uint64_t word) { return (std::bit_width(word) + 7) / 8; }
  /// Writes so many bytes of each word, and returns their end.
  static std::byte* write(std::span<const std::uint64_t> words, std::size_t bytes_each,
                          std::byte* next) {
    for (const std::uint64_t word : words)
      std::memcpy(std::exchange(next, next + bytes_each), &word, word_bytes);
    return next;
  }

  template <class Visit>
  void for_each(const std::byte* bytes, std::size_t digit, Visit visit) const {
    if (digit >= digit_count) return;
    const std::size_t stride = digit + 1 == digit_count ? last_bytes : word_bytes;
    const std::uint64_t mask = ~std::uint64_t{0} >> 8 * (word_bytes - stride);
    const std::byte* next = bytes + digit * size * word_bytes;
    for (const std::byte* const end = next + size * stride; next != end; next += stride) {
      std::uint64_t word = 0;
      std::memcpy(&word, next, word_bytes);
      visit(word & mask);
    }
  }
};

}  // namespace pegstar::peg::rows
