#pragma once

#include "numeric/count_array.hpp"
#include "peg/layers/fold.hpp"

namespace pegstar::peg {

/// The values of a LayerFold that counts the sequences of jumps between each position and the first
/// layer.
template <int W>
class PathCounts {
 public:
  PathCounts(Sweeper<W>& sweeper, std::size_t size)
      : PathCounts(sweeper, {size, 1, sweeper.control().memory()}) {}

  void set_first(const Bits<W>& /*position*/, std::size_t index) { counts_.set_to_one(index); }
  [[nodiscard]] PathCounts for_next_layer(std::size_t size) const {
    const std::size_t most_neighbours = sweeper_->generator().geometry().lines().size();
    return {*sweeper_, counts_.for_sums(size, most_neighbours, sweeper_->control().memory())};
  }
  void prefetch(std::span<const std::size_t> indices) const { counts_.prefetch(indices); }
  void set(const Bits<W>& /*position*/, std::size_t index, std::span<const std::size_t> neighbours,
           const PathCounts& known) {
    counts_.set_to_sum(index, known.counts_, neighbours);
  }

  /// As bytes, lowest first.
  [[nodiscard]] std::span<const std::uint8_t> at(std::size_t index) const {
    return counts_.at(index);
  }

 private:
  PathCounts(Sweeper<W>& sweeper, numeric::CountArray counts)
      : sweeper_(&sweeper), counts_(std::move(counts)) {}

  Sweeper<W>* sweeper_;
  numeric::CountArray counts_;
};

}  // namespace pegstar::peg
