// One worker's scratch space for the rows of a pass.
#pragma once

#include "peg/layers/rows/row_set.hpp"

namespace pegstar::peg::rows {

class RowMaker {
 public:
  /// The pass starts from `seeds`, which must include their own images.
  RowMaker(const RowSet& set, std::span<const Bits<1>> seeds, Direction direction)
      : atlas_(&set.atlas()),
        store_(&set.store()),
        direction_(direction),
        links_(set, opposite(direction)),
        images_(batch_rows * atlas_->rim.group.size(), set.control().memory()),
        neighbours_(store_->are_all_whole() ? nullptr : std::make_unique<ChunkRoom>()) {
    for (const Bits<1> seed : seeds) seeds_.push_back(atlas_->address_of(seed));
  }

  /// Calls `take(index, row)` with the row that the pass leads to for each core of a chunk, which
  /// must have one.
  template <class Take>
  void make(std::span<const std::uint32_t> cores, Take take) {
    const bool has_seed = std::ranges::any_of(seeds_, [&](const Atlas::Address& seed) {
      return atlas_->cores.wave_of(seed.core) == atlas_->cores.wave_of(cores[0]);
    });
    for (std::size_t first = 0; first < cores.size(); first += batch_rows) {
      const std::span batch = cores.subspan(first, std::min(batch_rows, cores.size() - first));
      const std::span links = links_.find(batch);
      if (links.empty() && !has_seed) continue;
      if (has_seed) sow(batch);
      follow(batch, links);
      for (std::size_t row = 0; row < batch.size(); ++row) {
        take(first + row, images_[row]);
        images_[row] = {};
      }
    }
  }

 private:
  void sow(std::span<const std::uint32_t> batch) {
    for (const Atlas::Address& seed : seeds_) {
      const auto found = std::ranges::find(batch, seed.core);
      if (found != batch.end()) images_[found - batch.begin()].set(seed.lane);
    }
  }

  void follow(std::span<const std::uint32_t> batch, std::span<Link> links) {
    if (!neighbours_)
      return spread(*atlas_, store_->chunks(), batch, links, direction_, images_.data());
    do {
      const std::span some = links.first(std::min<std::size_t>(links.size(), chunk_places));
      const Chunk whole = store_->gather(some, *neighbours_);
      spread(*atlas_, &whole, batch, some, direction_, images_.data());
      links = links.subspan(some.size());
    } while (!links.empty());
  }

  const Atlas* atlas_;
  const RowStore* store_;
  Direction direction_;
  std::vector<Atlas::Address> seeds_;
  LinkFinder links_;
  budget::Buffer<Row> images_;
  std::unique_ptr<ChunkRoom> neighbours_;  ///< Only if some rows may be packed.
};

}  // namespace pegstar::peg::rows
