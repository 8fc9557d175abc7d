// Counts the positions of some rows by their number of pegs, with and without their images.
#pragma once

#include "peg/layers/rows/row_set.hpp"

namespace pegstar::peg::rows {

struct Size {
  std::uint64_t positions = 0;
  std::uint64_t up_to_symmetry = 0;
  friend bool operator==(Size, Size) = default;
};

class Tally {
 public:
  explicit Tally(const RowSet& set);

  /// Adds the rows that a pass of the set shows to it.
  RowSet::Visit visitor();
  /// By peg count, up to the size of the board.
  std::vector<Size> sizes();

 private:
  /// A small counter for each lane, with a row for each of its bits. Rows of one phase and one peg
  /// count in the core are added up in it, and only their sum is sorted by the lanes' pegs.
  struct Counters {
    std::array<Row, 7> bits;
    unsigned rows = 0;
  };
  struct Share {
    explicit Share(const Atlas& atlas);
    std::vector<budget::Buffer<Counters>> counters;  ///< [pegs in the core][phase], once needed.
    std::vector<std::uint64_t> positions;
    std::vector<std::uint64_t> fixed_points;
  };

  void add(Share& share, std::uint32_t core, const Row& row) const;
  void empty(Share& share, int core_pegs, unsigned phase) const;
  void add_lanes(const Row& row, unsigned phase, std::uint64_t weight, std::uint64_t* sums) const;

  const Atlas* atlas_;
  budget::MemoryMeter* meter_;
  std::vector<Row> fixed_lanes_;  ///< [symmetry][phase]
  budget::PerWorker<Share> shares_;
};

}  // namespace pegstar::peg::rows
