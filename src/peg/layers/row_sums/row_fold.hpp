// Dynamic programming over rows: each gets a record of its positions' values from those of its
// neighbours in earlier waves. Records are dropped as soon as no later row needs them.
#pragma once

#include "peg/layers/rows/row_set.hpp"

namespace pegstar::peg::rows {

/// `Record::needs_row` says whether a neighbour's bits are read with its record. Then no row
/// may be packed.
template <class Record>
class RowFold {
 public:
  /// A row whose record is due.
  struct Task {
    Row row;
    unsigned worker = 0;
    int step = 0;
    std::uint32_t core = 0;
    unsigned phase = 0;
    std::span<const Link> links;
    const Link* links_end = nullptr;  ///< Of those that later rows are known to need too.
  };

  RowFold(const RowSet& set, Direction direction)
      : set_(&set),
        direction_(direction),
        records_(set.places().chunk_count(), set.control().memory()),
        arena_(set.atlas().passages.longest_step(), set.control()),
        waves_(set.places(), direction, set.control()) {}

  /// `make(task)` returns a row's record.
  template <class Make>
  void run(const char* activity, Make make) {
    const Atlas& atlas = set_->atlas();
    budget::PerWorker<LinkFinder> finders(set_->control(), *set_, opposite(direction_));
    budget::PerWorker<ChunkRoom> rooms(set_->control());
    const auto fold = [&](unsigned worker, std::size_t index, int step) {
      const Chunk chunk = set_->store().open(index, rooms[worker]);
      records_[index] = arena_.take<Record>(worker, step, chunk.size);
      for (std::size_t first = 0; first < chunk.size; first += batch_rows) {
        const std::span cores(chunk.cores + first, std::min(batch_rows, chunk.size - first));
        const std::span<const Link> links = finders[worker].find(cores);
        auto fetched = links.begin();
        auto begin = links.begin();
        for (unsigned row = 0; row < cores.size(); ++row) {
          const auto end =
              std::find_if(begin, links.end(), [&](Link it) { return it.row() > row; });
          for (; fetched != links.end() && fetched->row() <= row + 1; ++fetched) {
            __builtin_prefetch(&record(fetched->neighbour));
            if (Record::needs_row)
              __builtin_prefetch(words_of(set_->store().chunks(), fetched->neighbour));
          }
          records_[index][first + row] = make(Task{chunk.row(first + row),
                                                   worker,
                                                   step,
                                                   cores[row],
                                                   atlas.cores.phase_of(cores[row]),
                                                   {std::exchange(begin, end), end},
                                                   links.data() + links.size()});
        }
      }
    };
    waves_.run(activity, fold, std::bind_front(&Arena::look_ahead, &arena_));
  }

  /// By the row's number.
  [[nodiscard]] const Record& record(std::uint32_t number) const {
    return records_[number / chunk_places][number % chunk_places];
  }
  /// Memory that lasts as long as the task's record.
  template <class T>
  std::span<T> take(const Task& task, std::size_t count) {
    return {arena_.take<T>(task.worker, task.step, count), count};
  }
  [[nodiscard]] const Waves& waves() const { return waves_; }

 private:
  const RowSet* set_;
  Direction direction_;
  std::pmr::vector<Record*> records_;  ///< By chunk.
  Arena arena_;
  Waves waves_;
};

}  // namespace pegstar::peg::rows
