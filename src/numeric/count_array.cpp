#include "numeric/count_array.hpp"

#include <algorithm>
#include <bit>

namespace pegstar::numeric {

CountArray CountArray::for_sums(std::size_t size, std::size_t terms,
                                budget::MemoryMeter* meter) const {
  // Every count is below 2^bits, so a sum of `terms` of them is below 2^(bits + width of terms).
  unsigned top = 0;
  for (std::size_t i = width_ - 1; i < data_.size(); i += width_) top |= data_[i];
  const std::size_t bits = 8 * (width_ - 1) + std::bit_width(top) + std::bit_width(terms);
  return {size, std::max(width_, (bits + 7) / 8), meter};
}

}  // namespace pegstar::numeric
