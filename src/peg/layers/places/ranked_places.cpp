#include "peg/layers/places/ranked_places.hpp"

namespace pegstar::peg::rows {

RankedPlaces::RankedPlaces(const Atlas& atlas, budget::Control& control)
    : Places(atlas),
      starts_(atlas.cores.highs().size() * atlas.cores.low_weights(), control.memory()) {
  const Cores& cores = atlas.cores;
  // By weight: first the size of each wave, and then its next free place.
  std::vector<std::uint32_t> next(wave_count());
  for (const Cores::High high : cores.highs()) {
    for (std::uint32_t low = 0; low < cores.low_weights(); ++low)
      next[high.weight + low] += cores.lows_for(high, low).size();
  }
  for (int wave = 0; wave < wave_count(); ++wave)
    next.rbegin()[wave] = append(wave, next.rbegin()[wave]);
  origins_ = {chunk_count(), control.memory()};
  for (std::size_t index = 0; index < cores.highs().size(); ++index) {
    const Cores::High high = cores.highs()[index];
    for (std::uint32_t low = 0; low < cores.low_weights(); ++low) {
      const auto weight = static_cast<std::uint16_t>(high.weight + low);
      const std::uint32_t start = starts_[index * cores.low_weights() + low] = next[weight];
      const std::uint32_t end = next[weight] += cores.lows_for(high, low).size();
      for (std::uint32_t place = start + -start % chunk_places; place < end; place += chunk_places)
        origins_[place / chunk_places] = {static_cast<std::uint16_t>(index), weight};
    }
  }
  while (marks_.size() < control.threads())
    marks_.emplace_back(chunk_count() * chunk_places / 64, control.memory());
}

std::size_t RankedPlaces::list(std::size_t chunk, const Selection& places,
                               std::uint32_t* cores) const {
  const Cores& all = atlas().cores;
  std::uint32_t next_high = origins_[chunk].high;
  const std::uint32_t weight = origins_[chunk].weight;
  std::uint32_t start = 0;
  std::span<const std::uint16_t> run;
  std::size_t count = 0;
  for (int word = 0; word < std::ssize(places); ++word) {
    numeric::for_each_bit(places[word], word * 64, [&](int bit) {
      const std::uint32_t place = chunk * chunk_places + bit;
      for (; place - start >= run.size(); ++next_high) {
        const Cores::High high = all.highs()[next_high];
        const std::uint32_t low = weight - high.weight;
        if (low >= all.low_weights()) continue;
        start = starts_[next_high * all.low_weights() + low];
        run = all.lows_for(high, low);
      }
      cores[count++] = (next_high - 1) << Cores::low_bits | run[place - start];
    });
  }
  return count;
}

void RankedPlaces::mark(std::uint32_t core) {
  const std::uint32_t place = place_of(core);
  marks_[0][place / 64] |= std::uint64_t{1} << place % 64;
}

std::size_t RankedPlaces::list_marked(std::size_t chunk, std::uint32_t* cores) {
  Selection places{};
  for (const budget::Buffer<std::uint64_t>& marks : marks_) {
    for (std::size_t i = 0; i < places.size(); ++i) places[i] |= marks[chunk * places.size() + i];
  }
  return list(chunk, places, cores);
}

}  // namespace pegstar::peg::rows
