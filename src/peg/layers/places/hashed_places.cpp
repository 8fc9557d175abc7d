#include "peg/layers/places/hashed_places.hpp"

#include "peg/layers/places/kernels.hpp"

namespace pegstar::peg::rows {
namespace {

/// A cache line, whose keys are compared all at once.
constexpr std::uint32_t bucket_slots = 16;
constexpr double least_load = 0.45;
constexpr double settled_load = 0.7;
constexpr double most_load = 0.8;

}  // namespace

std::size_t HashedPlaces::Table::home_of(std::uint32_t key) const {
  const std::uint64_t hash = key * 0x9e3779b97f4a7c15 >> 32;
  return (hash * (keys.size() / bucket_slots) >> 32) * bucket_slots;
}

std::size_t HashedPlaces::Table::slot_for(std::uint32_t key) const {
  for (std::size_t first = home_of(key);; first = (first + bucket_slots) % keys.size()) {
    // Sums, which need no branch. Both count from the end of the bucket.
    const std::uint32_t* const bucket = &keys[first];
    std::uint32_t found = 0;
    std::uint32_t free = 0;
#pragma GCC unroll 1
    for (std::uint32_t i = 0; i < bucket_slots; ++i) {
      found += bucket[i] == key ? bucket_slots - i : 0;
      free += bucket[i] == 0 ? 1 : 0;
    }
    if ((found | free) != 0) return first + bucket_slots - std::max(found, free);
  }
}

void HashedPlaces::Table::resize(double load, budget::MemoryMeter* meter) {
  const auto chunks = static_cast<std::size_t>(static_cast<double>(size) / load / chunk_places) + 1;
  const budget::Buffer<std::uint32_t> old = std::exchange(keys, {chunks * chunk_places, meter});
  for (const std::uint32_t key : std::span(old.data(), old.size())) {
    if (key != 0) keys[slot_for(key)] = key;
  }
}

HashedPlaces::HashedPlaces(const Atlas& atlas, budget::Control& control)
    : Places(atlas),
      meter_(control.memory()),
      tables_(wave_count()),
      chunk_keys_(1),
      children_(control, most_links(atlas), meter_) {
  skip_chunk();  // Place 0 stands for all the cores that have none.
}

std::uint32_t HashedPlaces::place_of(std::uint32_t core) const {
  const Table& table = tables_[atlas().cores.wave_of(core)];
  // A core that the table lacks gets a free slot, which has no row.
  return table.first_place == 0 ? 0 : table.first_place + table.slot_for(core + 1);
}

std::span<Link> HashedPlaces::find_links(Directory directory, std::span<const std::uint32_t> batch,
                                         Direction direction, Link* room) const {
  const std::span links = find_neighbours(atlas(), batch, direction, room);
  for (Link& link : links) link.neighbour = place_of(link.neighbour);
  return keep_rows(directory, links);
}

std::size_t HashedPlaces::list(std::size_t chunk, const Selection& places,
                               std::uint32_t* cores) const {
  std::size_t count = 0;
  for (int word = 0; word < std::ssize(places); ++word) {
    numeric::for_each_bit(places[word], word * 64,
                          [&](int slot) { cores[count++] = chunk_keys_[chunk][slot] - 1; });
  }
  return count;
}

std::size_t HashedPlaces::list_marked(std::size_t chunk, std::uint32_t* cores) {
  std::size_t count = 0;
  for (const std::uint32_t key : std::span(chunk_keys_[chunk], chunk_places)) {
    cores[count] = key - 1;
    count += key != 0 ? 1 : 0;
  }
  return count;
}

// A pass may run into the waves that the one from the other end has settled. It needs no new row
// there.
void HashedPlaces::mark(std::uint32_t core) {
  Table& table = tables_[atlas().cores.wave_of(core)];
  if (table.is_settled) return;
  if (static_cast<double>(table.size) >= most_load * static_cast<double>(table.keys.size()))
    table.resize(least_load, meter_);
  std::uint32_t& key = table.keys[table.slot_for(core + 1)];
  table.size += std::exchange(key, core + 1) == 0 ? 1 : 0;
}

void HashedPlaces::mark_children(unsigned worker, std::span<const std::uint32_t> cores,
                                 Direction direction) {
  for (std::size_t first = 0; first < cores.size(); first += batch_rows) {
    const std::span batch = cores.subspan(first, std::min(batch_rows, cores.size() - first));
    const std::span children = find_neighbours(atlas(), batch, direction, children_[worker].data());
    const std::scoped_lock lock(marking_);
    for (const Link child : children) mark(child.neighbour);
  }
}

int HashedPlaces::settle(int wave) {
  Table& table = tables_[wave];
  table.is_settled = true;
  if (table.size == 0) return 1;
  table.resize(settled_load, meter_);
  table.first_place = append(wave, table.keys.size());
  for (std::size_t slot = 0; slot < table.keys.size(); slot += chunk_places)
    chunk_keys_.push_back(&table.keys[slot]);
  return 1;
}

}  // namespace pegstar::peg::rows
