// The inner loop of a fold over sparse rows, chosen at run time for its counting of bits.
#pragma once

#include "numeric/prefetch.hpp"
#include "peg/layers/rim/lanes.hpp"

namespace pegstar::peg::rows {

/// Where the jumps on one line lead from the row at hand.
struct ChildRow {
  const std::uint64_t* words;
  const std::uint16_t* word_ranks;  ///< The number of set lanes before each word of the row.
  const std::byte* values;          ///< For the set lanes, in order.
  LaneMap lanes;                    ///< The child's lane by its parent's.
};

struct Parent {
  std::uint64_t lines;  ///< A bit for each that is open.
  std::uint16_t lane;
  std::uint16_t jumps;  ///< The number of those.
  std::uint32_t end;    ///< Of its children.
};

struct Child {
  const std::byte* value;
  std::size_t line;

  void prefetch(std::size_t value_bytes) const {
    numeric::prefetch(value);
    numeric::prefetch(value + value_bytes - 1);
  }
};

/// Values are fetched so many children before their use. A processor drops a longer burst.
inline constexpr std::size_t children_ahead = 40;

/// Lists the children that their rows hold, starts to fetch the first values, and sets each
/// parent's `jumps` and `end`. `rows` has an entry for each of `lines`. `children` needs room for
/// all those of each parent, and for `children_ahead` more, which become safe to fetch.
void list_children(std::span<Parent> parents, std::uint64_t lines, const ChildRow* rows,
                   std::size_t value_bytes, Child* children);

}  // namespace pegstar::peg::rows
