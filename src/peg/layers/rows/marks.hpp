// The places whose cores a jump may lead to. Each worker has marks of its own, so that none waits
// for another's cache line.
#pragma once

#include "budget/parallel.hpp"
#include "peg/layers/rim/cores.hpp"

namespace pegstar::peg::rows {

class Marks {
 public:
  Marks(const Cores& cores, budget::Control& control)
      : cores_(&cores), shares_(control, cores.chunk_count() * words, control.memory()) {}

  std::uint64_t* of(unsigned worker) { return shares_[worker].data(); }
  void add(std::uint32_t core) {
    const std::uint32_t place = cores_->place_of(core);
    of(0)[place / 64] |= std::uint64_t{1} << place % 64;
  }
  /// Writes the cores that any worker has marked in a chunk, and returns their number.
  std::size_t list(std::size_t chunk, std::uint32_t* cores) {
    Cores::Places places{};
    shares_.for_each([&](const budget::Buffer<std::uint64_t>& share) {
      for (std::size_t i = 0; i < words; ++i) places[i] |= share[chunk * words + i];
    });
    return cores_->list(chunk, places, cores);
  }

 private:
  static constexpr std::size_t words = std::tuple_size_v<Cores::Places>;

  const Cores* cores_;
  budget::PerWorker<budget::Buffer<std::uint64_t>> shares_;
};

}  // namespace pegstar::peg::rows
