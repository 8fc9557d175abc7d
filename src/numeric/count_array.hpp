// Counts that cannot overflow, for inner loops: one flat array, and no allocation for a sum.
#pragma once

#include <cstdint>
#include <span>

#include "budget/buffer.hpp"
#include "numeric/prefetch.hpp"

namespace pegstar::numeric {

/// An array of counts that all take the same number of limbs: as few as is safe.
class CountArray {
 public:
  /// `size` zeros, and one more that stays zero to stand for an absent position.
  CountArray(std::size_t size, std::size_t limbs, budget::MemoryMeter* meter)
      : limbs_(limbs), data_((size + 1) * limbs, meter) {}

  /// An array in which each count may be the sum of up to `terms` counts of this one.
  [[nodiscard]] CountArray for_sums(std::size_t size, std::size_t terms,
                                    budget::MemoryMeter* meter) const;

  [[nodiscard]] std::span<const std::uint64_t> at(std::size_t index) const {
    return {&data_[index * limbs_], limbs_};
  }
  void set_to_one(std::size_t index) { data_[index * limbs_] = 1; }
  void prefetch(std::span<const std::size_t> indices) const {
    for (const std::size_t index : indices) numeric::prefetch(&data_[index * limbs_]);
  }

  /// This array must come from `source.for_sums()`.
  void set_to_sum(std::size_t index, const CountArray& source, std::span<const std::size_t> terms) {
    __uint128_t sum = 0;
    for (std::size_t limb = 0; limb < limbs_; ++limb, sum >>= 64) {
      if (limb < source.limbs_) {
        for (const std::size_t term : terms) sum += source.data_[term * source.limbs_ + limb];
      }
      data_[index * limbs_ + limb] = static_cast<std::uint64_t>(sum);
    }
  }

 private:
  std::size_t limbs_;
  budget::Buffer<std::uint64_t> data_;
};

}  // namespace pegstar::numeric
