#include "peg/layers/places/hashed_places.hpp"

#include "peg/layers/places/kernels.hpp"

namespace pegstar::peg::rows {
namespace {

constexpr double least_load = 0.45;
constexpr double settled_load = 0.7;
constexpr double most_load = 0.8;

}  // namespace

void HashedPlaces::resize(CoreTable& table, double load) {
  const auto chunks = static_cast<std::size_t>(table.size / load / chunk_places) + 1;
  const budget::Buffer<std::uint32_t> old =
      std::exchange(table.keys, {chunks * chunk_places, meter_});
  for (const std::uint32_t key : std::span(old.data(), old.size())) {
    if (key != 0) table.keys[slot_for(table, key - 1)] = key;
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
  Link link{core};
  find_hashed_places(atlas().cores, tables_.data(), {&link, 1});
  return link.neighbour;
}

std::span<Link> HashedPlaces::find_links(Directory directory, std::span<const std::uint32_t> batch,
                                         Direction direction, Link* room) const {
  const std::span links = find_neighbours(atlas(), batch, direction, room);
  find_hashed_places(atlas().cores, tables_.data(), links);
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
  CoreTable& table = tables_[atlas().cores.wave_of(core)];
  if (table.is_settled) return;
  if (table.size >= most_load * static_cast<double>(table.keys.size())) resize(table, least_load);
  std::uint32_t& key = table.keys[slot_for(table, core)];
  table.size += std::exchange(key, core + 1) == 0 ? 1 : 0;
}

void HashedPlaces::mark_children(unsigned worker, std::span<const std::uint32_t> cores,
                                 Direction direction) {
  for (std::size_t first = 0; first < cores.size(); first += batch_rows) {
    const std::span batch = cores.subspan(first, std::min(batch_rows, cores.size() - first));
    const std::span children = find_neighbours(atlas(), batch, direction, children_[worker].data());
    const std::scoped_lock lock(marking_);
    for (const Link child : children)
      tables_[atlas().cores.wave_of(child.neighbour)].prefetch(child.neighbour);
    for (const Link child : children) mark(child.neighbour);
  }
}

int HashedPlaces::settle(int wave) {
  CoreTable& table = tables_[wave];
  table.is_settled = true;
  if (table.size == 0) return 1;
  resize(table, settled_load);
  table.first_place = append(wave, table.keys.size());
  for (std::size_t slot = 0; slot < table.keys.size(); slot += chunk_places)
    chunk_keys_.push_back(&table.keys[slot]);
  return 1;
}

}  // namespace pegstar::peg::rows
