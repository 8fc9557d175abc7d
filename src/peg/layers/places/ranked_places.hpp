// A place for every core that suits the class, found in two lookups. Within a wave, each high
// pattern has a run of places for the low ones that make up the weight.
#pragma once

#include "budget/parallel.hpp"
#include "peg/layers/places/kernels.hpp"
#include "peg/layers/places/places.hpp"

namespace pegstar::peg::rows {

class RankedPlaces final : public Places {
 public:
  RankedPlaces(const Atlas& atlas, budget::Control& control);

  [[nodiscard]] std::uint32_t place_of(std::uint32_t core) const override {
    return ranks().place_of(core);
  }
  std::size_t list(std::size_t chunk, const Selection& places, std::uint32_t* cores) const override;
  std::span<Link> find_links(Directory directory, std::span<const std::uint32_t> batch,
                             Direction direction, Link* room) const override {
    return find_ranked_links(atlas(), ranks(), directory, batch, direction, room);
  }

  void mark(std::uint32_t core) override;
  void mark_children(unsigned worker, std::span<const std::uint32_t> cores,
                     Direction direction) override {
    mark_ranked_children(atlas(), ranks(), cores, direction, marks_[worker].data());
  }
  int settle(int /*wave*/) override { return wave_count(); }
  std::size_t list_marked(std::size_t chunk, std::uint32_t* cores) override;
  void end_marking() override { marks_.clear(); }
  void drop(int /*wave*/) override {}

 private:
  /// Where a chunk begins.
  struct Origin {
    std::uint16_t high;
    std::uint16_t weight;
  };

  [[nodiscard]] Ranks ranks() const {
    return {atlas().cores.lookup(), starts_.data(), atlas().cores.low_weights()};
  }

  budget::Buffer<std::uint32_t> starts_;
  budget::Buffer<Origin> origins_;
  /// A bit for each place. Each worker has its own, so that none waits for another's cache line.
  std::vector<budget::Buffer<std::uint64_t>> marks_;
};

}  // namespace pegstar::peg::rows
