// A set of cores, as a hash table whose buckets are cache lines. A bucket fills from its start, and
// what does not fit goes to the next.
#pragma once

#include "budget/buffer.hpp"
#include "numeric/prefetch.hpp"
#include "peg/layers/places/links.hpp"

namespace pegstar::peg::rows {

struct CoreTable {
  static constexpr std::uint32_t bucket_slots = 16;

  /// 1 more than each core, and 0 in a free slot. They are whole chunks, and never all used.
  budget::Buffer<std::uint32_t> keys;
  std::uint32_t size = 0;
  std::uint32_t first_place = 0;  ///< That of the first slot, or 0 while they have none.
  bool is_settled = false;

  /// The first slot that a core may have. Cores that differ only in their last bits share it: their
  /// rows are then made together, and have neighbours in the same buckets.
  [[nodiscard]] std::size_t home_of(std::uint32_t core) const {
    constexpr int shared_bits = 4;
    const std::uint64_t hash = (core >> shared_bits) * 0x9e3779b97f4a7c15 >> 32;
    return (hash * (keys.size() / bucket_slots) >> 32) * bucket_slots;
  }
  void prefetch(std::uint32_t core) const { numeric::prefetch(keys.data() + home_of(core)); }
};

}  // namespace pegstar::peg::rows
