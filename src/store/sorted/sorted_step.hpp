// From one sorted layer to the next, within the memory budget and across the ranks.
//
// In each round the threads expand parents until their outboxes are full. Each child goes, with its
// parent's count, to the rank and the table that own its head, which adds up equal keys. If the
// tables cannot hold the layer, the parents are expanded in several passes, each for one range of
// heads. If that would take too many, full tables are written out as runs and merged at the end.
//
// This is external-memory breadth-first search with delayed duplicate detection: Korf, "Best-first
// frontier search with delayed duplicate detection" (AAAI 2004), and Korf and Schultze,
// "Large-scale parallel breadth-first search" (AAAI 2005).
#pragma once

#include "store/sorted/sorted_layer.hpp"

namespace pegstar::store {

/// The functions are called from several threads, and `worker` is below `Control::threads()`.
struct SortedStep {
  struct Children {
    Word* keys;
    std::uint32_t* ends;  ///< The number of keys up to the last of each parent.
  };

  std::string activity;
  std::size_t most_parents = 1;   ///< In one call of `expand`.
  std::size_t most_children = 1;  ///< Of one parent.
  /// It may overwrite the parents.
  std::function<Children(unsigned worker, std::span<Word> parents)> expand;
  /// No key is a child more often than this. 0: the new layer has no counts.
  std::size_t most_terms = 0;
  /// If given, it sees the children of a pass before equal ones are merged, as their indices among
  /// `keys`. It moves those worth keeping to the front, in their order, and returns their number.
  std::function<std::size_t(const Word* keys, std::span<std::uint32_t> indices)> sift;
  /// If given, it drops the merged children for which it is false.
  std::function<bool(const Word* key)> keep;
  /// If given, the children that it lacks are dropped.
  const SortedLayer* within = nullptr;
  /// If given, it sees each key of the new layer once, on one rank.
  std::function<void(unsigned worker, const Word* key, Limbs count, Limbs count_within)> visit;
};

/// Every rank calls it. The new layer is not yet committed, and has the figures of `from`.
SortedLayer take_step(const SortedLayer& from, const SortedStep& step, Store& store,
                      budget::Control& control);

}  // namespace pegstar::store
