// Counts that cannot overflow, for inner loops: one flat array, and no allocation for a sum.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "budget/buffer.hpp"
#include "numeric/prefetch.hpp"

namespace pegstar::numeric {

/// An array of counts that all take the same number of bytes: as few as is safe.
class CountArray {
 public:
  /// `size` zeros, and one more that stays zero to stand for an absent position.
  CountArray(std::size_t size, std::size_t bytes_each, budget::MemoryMeter* meter)
      : width_(bytes_each), data_((size + 1) * width_ + word_bytes - 1, meter) {}

  /// An array in which each count may be the sum of up to `terms` counts of this one.
  [[nodiscard]] CountArray for_sums(std::size_t size, std::size_t terms,
                                    budget::MemoryMeter* meter) const;

  /// Its bytes, lowest first.
  [[nodiscard]] std::span<const std::uint8_t> at(std::size_t index) const {
    return {&data_[index * width_], width_};
  }
  void set_to_one(std::size_t index) { data_[index * width_] = 1; }
  void prefetch(std::span<const std::size_t> indices) const {
    for (const std::size_t index : indices) numeric::prefetch(&data_[index * width_]);
  }

  /// This array must come from `source.for_sums()`. Other threads may set other counts meanwhile.
  void set_to_sum(std::size_t index, const CountArray& source, std::span<const std::size_t> terms) {
    __uint128_t sum = 0;
    for (std::size_t first = 0; first < width_; first += word_bytes, sum >>= 64) {
      if (first < source.width_) {
        const std::uint64_t mask =
            ~std::uint64_t{0} >> 8 * (word_bytes - std::min(word_bytes, source.width_ - first));
        for (const std::size_t term : terms)
          sum += source.word_at(term * source.width_ + first) & mask;
      }
      const auto word = static_cast<std::uint64_t>(sum);
      std::memcpy(&data_[index * width_ + first], &word, std::min(word_bytes, width_ - first));
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little, "a word's low bytes must come first");
  static constexpr std::size_t word_bytes = sizeof(std::uint64_t);

  [[nodiscard]] std::uint64_t word_at(std::size_t byte) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &data_[byte], sizeof word);
    return word;
  }

  std::size_t width_;
  budget::Buffer<std::uint8_t> data_;  ///< With room to read a word from the last byte on.
};

}  // namespace pegstar::numeric
