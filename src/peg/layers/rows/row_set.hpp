// The positions that follow from a start, or those of them that win, for all peg counts at once.
// Each row is pulled together from its neighbours in earlier waves, and written once.
#pragma once

#include "peg/layers/rows/row_store.hpp"
#include "peg/layers/rows/waves.hpp"

namespace pegstar::peg::rows {

class RowSet {
 public:
  using Visit = std::function<void(unsigned worker, const Chunk&)>;

  /// The set is empty so far, and one of the two functions below fills it. The rim's symmetries
  /// must keep the class of the start. Where they move the start itself, all its images count as
  /// starts.
  RowSet(Rim rim, Bits<1> start, Keeping keeping, budget::Control& control);

  /// The positions that follow from a start and have at least `least_pegs`. Shows each chunk to
  /// `visit`, if there is one.
  void find_reachable(const Visit& visit = {}, int least_pegs = 1);
  /// Those of them that lead to one of the goals. These must have one peg count and the start's
  /// class, and the symmetries must keep them as a set. The rows must not be passing.
  void find_winning(std::span<const Bits<1>> goals, const Visit& visit = {});

  /// Also after a limit, `find_reachable` has shown all the positions with more pegs than this.
  [[nodiscard]] int most_pegs_missing() const { return most_pegs_beyond(growth_); }
  /// The most pegs in the rows that a forward pass has not finished, or -1 if there are none.
  [[nodiscard]] int most_pegs_beyond(const Waves& pass) const;

  /// The position must be of the start's class.
  [[nodiscard]] bool contains(Bits<1> position) const;
  /// Makes the first jump that stays in the set, for as long as there is one.
  [[nodiscard]] Jumps walk(Bits<1> position) const;

  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] const RowStore& store() const { return store_; }
  [[nodiscard]] const Places& places() const { return store_.places(); }
  /// The start, and then its other images.
  [[nodiscard]] std::span<const Bits<1>> starts() const { return starts_; }
  /// With no more threads than the cores and the memory allow.
  [[nodiscard]] budget::Control& control() const { return control_; }

 private:
  class Pass;

  Atlas atlas_;
  std::vector<Bits<1>> starts_;
  mutable budget::Control control_;
  RowStore store_;
  Waves growth_;
};

/// `Places::find_links`, with one worker's room for them.
class LinkFinder {
 public:
  LinkFinder(const RowSet& set, Direction direction)
      : set_(&set),
        direction_(direction),
        links_(most_links(set.atlas()), set.control().memory()) {}

  std::span<Link> find(std::span<const std::uint32_t> batch) {
    return set_->places().find_links(set_->store().directory(), batch, direction_, links_.data());
  }

 private:
  const RowSet* set_;
  Direction direction_;
  budget::Buffer<Link> links_;
};

}  // namespace pegstar::peg::rows
