// Gives places to the cores of a set of rows, and keeps track of those that are worth trying.
#pragma once

#include "peg/layers/places/links.hpp"

namespace pegstar::peg::rows {

class Places {
 public:
  /// A bit for each place of a chunk.
  using Selection = std::array<std::uint64_t, chunk_places / 64>;
  struct Chunks {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  explicit Places(const Atlas& atlas) : atlas_(&atlas), waves_(atlas.cores.wave_count()) {}
  Places(const Places&) = delete;
  Places& operator=(const Places&) = delete;
  virtual ~Places() = default;

  [[nodiscard]] int wave_count() const { return static_cast<int>(waves_.size()); }
  /// These two know only the waves that are settled.
  [[nodiscard]] Chunks chunks_of(int wave) const { return waves_[wave]; }
  [[nodiscard]] std::size_t chunk_count() const { return chunk_count_; }

  /// Of a canonical core. One that has no place gets one that has no row.
  [[nodiscard]] virtual std::uint32_t place_of(std::uint32_t core) const = 0;
  /// Writes the cores at some places of a chunk, in their order, and returns their number.
  virtual std::size_t list(std::size_t chunk, const Selection& places,
                           std::uint32_t* cores) const = 0;
  /// The links in `direction` from a batch of cores to rows that exist, in the order of the batch.
  virtual std::span<Link> find_links(Directory directory, std::span<const std::uint32_t> batch,
                                     Direction direction, Link* room) const = 0;

  /// Notes a core as worth trying.
  virtual void mark(std::uint32_t core) = 0;
  /// Likewise those that a jump in `direction` from these may lead to. Workers may call it at once.
  virtual void mark_children(unsigned worker, std::span<const std::uint32_t> cores,
                             Direction direction) = 0;
  /// Gives a wave its chunks, once all its cores are marked. Returns for how many waves, from this
  /// one on in either direction, that need not be done again.
  virtual int settle(int wave) = 0;
  /// As `list`, for the marked cores.
  virtual std::size_t list_marked(std::size_t chunk, std::uint32_t* cores) = 0;
  /// Frees what only the marks need.
  virtual void end_marking() = 0;
  /// Nothing more will be asked of this wave.
  virtual void drop(int wave) = 0;

 protected:
  [[nodiscard]] const Atlas& atlas() const { return *atlas_; }
  /// Gives a wave the next chunks, and returns its first place.
  std::uint32_t append(int wave, std::size_t places) {
    waves_[wave] = {chunk_count_, chunk_count_ + (places + chunk_places - 1) / chunk_places};
    chunk_count_ = waves_[wave].end;
    return waves_[wave].first * chunk_places;
  }
  /// Adds a chunk that is in no wave.
  void skip_chunk() { ++chunk_count_; }

 private:
  const Atlas* atlas_;
  std::vector<Chunks> waves_;
  std::size_t chunk_count_ = 0;
};

}  // namespace pegstar::peg::rows
