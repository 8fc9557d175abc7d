// Keeps the rows of a set: whole while memory is ample, and then packed. A packed chunk has no
// cores either, since its places tell them. Rows of one word lose only those.
#pragma once

#include "peg/layers/places/places.hpp"
#include "peg/layers/rows/arena.hpp"
#include "peg/layers/rows/kernels.hpp"

namespace pegstar::peg::rows {

/// How long rows are kept, and in what form.
struct Keeping {
  static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

  /// Whether rows are dropped as soon as no later row of a forward pass needs them.
  bool is_passing = false;
  /// Once the rows have taken so much memory, the rest are packed.
  std::uint64_t whole_bytes = unlimited;
  /// Whether places are hashed, and not ranked.
  bool is_sparse = false;
  /// Once the rows have taken so much, a search from both ends uses a Sieve.
  std::uint64_t unsifted_bytes = unlimited;
};

/// Threads may change different chunks at once, and read any other.
class RowStore {
 public:
  RowStore(const Atlas& atlas, Keeping keeping, budget::Control& control);

  /// Between two waves. See Places::settle.
  int settle(int wave);
  /// An empty chunk with space for so many rows, made in the `step`th wave of a pass. If it is to
  /// be packed, that is in `room`.
  Chunk begin(unsigned worker, int step, std::size_t rows, ChunkRoom& room);
  /// A chunk with its rows whole. If it is packed, they are copies in `room`.
  Chunk open(std::size_t index, ChunkRoom& room) const;
  /// Stores what was made of a chunk that one of those two gave, with the same room.
  void put(std::size_t index, const Chunk& chunk, const ChunkRoom& room);
  /// See Arena::look_ahead.
  void look_ahead(unsigned worker, int step);

  [[nodiscard]] bool wants_sifting() const { return bytes() >= keeping_.unsifted_bytes; }
  [[nodiscard]] bool are_all_whole() const { return !may_pack() || atlas_->lanes.words() == 1; }
  [[nodiscard]] Places& places() { return *places_; }
  [[nodiscard]] const Places& places() const { return *places_; }
  [[nodiscard]] Directory directory() const { return {pages_.data()}; }
  /// A packed one has no cores, and no words unless its rows are whole.
  [[nodiscard]] const Chunk* chunks() const { return chunks_.data(); }
  /// Of a canonical core's row.
  [[nodiscard]] std::optional<std::uint32_t> number_of(std::uint32_t core) const {
    const std::uint32_t place = places_->place_of(core);
    return directory().has_row(place) ? std::optional(directory().number_at(place)) : std::nullopt;
  }
  [[nodiscard]] Row row(std::uint32_t number) const;
  /// Copies the whole rows of up to `chunk_places` links to `room`, and makes the links name them
  /// in the chunk that it returns.
  Chunk gather(std::span<Link> links, ChunkRoom& room) const;

 private:
  /// Where a packed row starts in its chunk's bytes. Those begin with one for each row.
  using Offset = std::uint16_t;

  [[nodiscard]] bool may_pack() const { return !packed_.empty(); }
  [[nodiscard]] std::uint64_t bytes() const {
    return std::max(meter_->used(), at_first_) - at_first_;
  }
  [[nodiscard]] bool is_short_of_memory() const { return bytes() >= keeping_.whole_bytes; }
  [[nodiscard]] bool is_whole(std::size_t index) const { return chunks_[index].words != nullptr; }
  [[nodiscard]] const std::byte* packed_row(std::uint32_t number) const;
  void pack(std::size_t index, const Chunk& chunk);
  void drop_before(int wave);

  const Atlas* atlas_;
  budget::MemoryMeter* meter_;
  Keeping keeping_;
  std::unique_ptr<Places> places_;
  budget::Buffer<Chunk> chunks_;
  budget::Buffer<Page> pages_;
  std::pmr::vector<budget::Buffer<std::byte>> packed_;  ///< By chunk, if any may be.
  std::uint64_t at_first_;  ///< What the meter read before there was a row.
  Arena arena_;
  std::mutex dropping_;
  int waves_dropped_ = 0;
};

}  // namespace pegstar::peg::rows
