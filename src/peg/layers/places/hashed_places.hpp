// Places for the marked cores alone: the slots of a hash table for each wave. It is slower than
// ranking them, but its memory follows the size of the set and not that of the board.
#pragma once

#include <mutex>

#include "budget/parallel.hpp"
#include "peg/layers/places/core_table.hpp"
#include "peg/layers/places/places.hpp"

namespace pegstar::peg::rows {

class HashedPlaces final : public Places {
 public:
  HashedPlaces(const Atlas& atlas, budget::Control& control);

  [[nodiscard]] std::uint32_t place_of(std::uint32_t core) const override;
  std::size_t list(std::size_t chunk, const Selection& places, std::uint32_t* cores) const override;
  std::span<Link> find_links(Directory directory, std::span<const std::uint32_t> batch,
                             Direction direction, Link* room) const override;

  void mark(std::uint32_t core) override;
  void mark_children(unsigned worker, std::span<const std::uint32_t> cores,
                     Direction direction) override;
  int settle(int wave) override;
  std::size_t list_marked(std::size_t chunk, std::uint32_t* cores) override;
  void end_marking() override {}
  void drop(int wave) override { tables_[wave] = {.is_settled = true}; }

 private:
  /// Moves a table's cores to one that they fill so far.
  void resize(CoreTable& table, double load);

  budget::MemoryMeter* meter_;
  std::vector<CoreTable> tables_;                 ///< By wave.
  std::vector<const std::uint32_t*> chunk_keys_;  ///< By chunk.
  budget::PerWorker<budget::Buffer<Link>> children_;
  std::mutex marking_;
};

}  // namespace pegstar::peg::rows
