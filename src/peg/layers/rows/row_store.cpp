#include "peg/layers/rows/row_store.hpp"

#include "numeric/prefetch.hpp"
#include "peg/layers/packing/kernels.hpp"
#include "peg/layers/places/hashed_places.hpp"
#include "peg/layers/places/ranked_places.hpp"

namespace pegstar::peg::rows {
namespace {

constexpr std::size_t chunk_pages = chunk_places / Page::places;

std::unique_ptr<Places> places_for(const Atlas& atlas, Keeping keeping, budget::Control& control) {
  if (keeping.is_sparse) return std::make_unique<HashedPlaces>(atlas, control);
  return std::make_unique<RankedPlaces>(atlas, control);
}

template <class T>
void lengthen(budget::Buffer<T>& buffer, std::size_t size, budget::MemoryMeter* meter) {
  const budget::Buffer<T> old = std::exchange(buffer, {size, meter});
  std::copy_n(old.data(), old.size(), buffer.data());
}

}  // namespace

RowStore::RowStore(const Atlas& atlas, Keeping keeping, budget::Control& control)
    : atlas_(&atlas),
      meter_(control.memory()),
      keeping_(keeping),
      places_(places_for(atlas, keeping, control)),
      chunks_(places_->chunk_count(), meter_),
      pages_(chunks_.size() * chunk_pages, meter_),
      packed_(keeping.whole_bytes == Keeping::unlimited ? 0 : chunks_.size(), meter_),
      at_first_(meter_->used()),
      arena_(keeping_.is_passing ? atlas.passages.longest_step() : Arena::for_ever, control) {}

int RowStore::settle(int wave) {
  const int waves = places_->settle(wave);
  if (const std::size_t count = places_->chunk_count(); count > chunks_.size()) {
    lengthen(chunks_, count, meter_);
    lengthen(pages_, count * chunk_pages, meter_);
    if (may_pack()) packed_.resize(count);
  }
  return waves;
}

Chunk RowStore::begin(unsigned worker, int step, std::size_t rows, ChunkRoom& room) {
  const unsigned width = atlas_->lanes.words();
  if (keeping_.is_passing) drop_before(step - atlas_->passages.longest_step());
  if (is_short_of_memory()) return room.empty(width);
  return {arena_.take<std::uint64_t>(worker, step, (rows - 1) * width + row_words, alignof(Row)),
          arena_.take<std::uint32_t>(worker, step, rows), 0, width};
}

void RowStore::drop_before(int wave) {
  const std::scoped_lock lock(dropping_);
  for (; waves_dropped_ < wave; ++waves_dropped_) {
    const auto [first, end] = places_->chunks_of(waves_dropped_);
    for (std::size_t index = first; index < end && may_pack(); ++index) packed_[index] = {};
    places_->drop(waves_dropped_);
  }
}

void RowStore::look_ahead(unsigned worker, int step) {
  if (!is_short_of_memory()) arena_.look_ahead(worker, step);
}

void RowStore::put(std::size_t index, const Chunk& chunk, const ChunkRoom& room) {
  const std::span pages(&pages_[index * chunk_pages], chunk_pages);
  std::ranges::fill(pages, Page{});
  for (std::uint32_t row = chunk.size; row-- > 0;) {
    const std::uint32_t place = places_->place_of(chunk.cores[row]);
    Page& page = pages_[place / Page::places];
    page = {page.filled | 1U << place % Page::places,
            static_cast<std::uint32_t>(index * chunk_places + row)};
  }
  chunks_[index] = chunk;
  if (chunk.words == room.words.data()) pack(index, chunk);
}

void RowStore::pack(std::size_t index, const Chunk& chunk) {
  chunks_[index] = {nullptr, nullptr, chunk.size, chunk.words_a_row};
  packed_[index] = {};
  if (chunk.size == 0) return;
  if (chunk.words_a_row == 1) {
    packed_[index] = {(chunk.size - 1) * sizeof(std::uint64_t) + sizeof(Row), meter_};
    chunks_[index].words = reinterpret_cast<std::uint64_t*>(packed_[index].data());
    std::copy_n(chunk.words, chunk.size, chunks_[index].words);
    return;
  }
  constexpr std::size_t most = chunk_places * (sizeof(Offset) + packing::most_bytes(row_words));
  std::array<std::byte, most + packing::spare_bytes> bytes;  // NOLINT(*-member-init): hot.
  std::byte* end = bytes.data() + chunk.size * sizeof(Offset);
  for (std::size_t row = 0; row < chunk.size; ++row) {
    const auto offset = static_cast<Offset>(end - bytes.data());
    std::memcpy(&bytes[row * sizeof offset], &offset, sizeof offset);
    end = packing::pack({chunk.words_of(row), chunk.words_a_row}, end);
  }
  packed_[index] = {end - bytes.data() + packing::spare_bytes, meter_};
  std::copy(bytes.data(), end, packed_[index].data());
}

const std::byte* RowStore::packed_row(std::uint32_t number) const {
  const std::byte* const bytes = packed_[number / chunk_places].data();
  Offset offset = 0;
  std::memcpy(&offset, bytes + number % chunk_places * sizeof offset, sizeof offset);
  return bytes + offset;
}

Chunk RowStore::open(std::size_t index, ChunkRoom& room) const {
  const Chunk& stored = chunks_[index];
  if (stored.size == 0 || stored.cores != nullptr) return stored;
  Places::Selection places{};
  for (std::size_t page = 0; page < chunk_pages; ++page) {
    const std::size_t first = page * Page::places;
    places[first / 64] |= std::uint64_t{pages_[index * chunk_pages + page].filled} << first % 64;
  }
  places_->list(index, places, room.cores.data());
  if (is_whole(index)) {
    std::copy_n(stored.words, stored.size, room.words.data());
  } else {
    std::array<const std::byte*, chunk_places> rows;  // NOLINT(*-member-init): written before read.
    for (std::size_t row = 0; row < stored.size; ++row)
      rows[row] = packed_row(index * chunk_places + row);
    packing::unpack(std::span(rows).first(stored.size), stored.words_a_row, room.words.data());
  }
  return {room.words.data(), room.cores.data(), stored.size, stored.words_a_row};
}

Row RowStore::row(std::uint32_t number) const {
  if (is_whole(number / chunk_places))
    return chunks_[number / chunk_places].row(number % chunk_places);
  Row whole;
  packing::unpack(std::array{packed_row(number)}, atlas_->lanes.words(), whole.words.data());
  return whole;
}

// The packed rows fill the room from its start, and the others from its end.
Chunk RowStore::gather(std::span<Link> links, ChunkRoom& room) const {
  const unsigned width = atlas_->lanes.words();
  std::array<const std::byte*, chunk_places> rows;  // NOLINT(*-member-init): written before read.
  std::size_t packed = 0;
  std::size_t whole = links.size();
  for (Link& link : links) {
    if (!is_whole(link.neighbour / chunk_places)) {
      numeric::prefetch(rows[packed] = packed_row(link.neighbour));
      link.neighbour = packed++;
    } else {
      std::copy_n(words_of(chunks(), link.neighbour), width, &room.words[--whole * width]);
      link.neighbour = whole;
    }
  }
  packing::unpack(std::span(rows).first(packed), width, room.words.data());
  return room.empty(width);
}

}  // namespace pegstar::peg::rows
