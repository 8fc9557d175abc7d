#include "peg/layers/row_sums/path_counter.hpp"

#include <numeric>

#include "peg/layers/row_sums/cut_words.hpp"
#include "peg/layers/row_sums/endings.hpp"
#include "peg/layers/row_sums/lane_targets.hpp"
#include "peg/layers/row_sums/row_fold.hpp"

namespace pegstar::peg::rows {
namespace {

/// Counts are added so many at a time. The last group of a row is filled up with zeros.
constexpr std::size_t group_size = 8;

struct RowCounts {
  static constexpr bool needs_row = false;
  const std::byte* bytes;
  CutWords words;  ///< If they are not cut, they are whole groups.
};

template <bool AreCut>
class PathCounter {
 public:
  PathCounter(const RowSet& set, int last_pegs, int most_digit_bits)
      : set_(&set),
        targets_(set.atlas(), set.control().memory()),
        digit_bits_(std::min({most_digit_bits, 64 - lane_bits, widest_safe_digit()})),
        endings_(set, last_pegs, digit_bits_),
        fold_(set, Direction::forward),
        workspaces_(set.control()) {
    for (const Bits<1> start : set.starts()) starts_.push_back(set.atlas().address_of(start));
  }

  Paths run() {
    const Limit limit = budget::until_limit([&] {
      fold_.run("counting sequences of jumps", [&](const Task& task) { return count(task); });
    });
    return {endings_.by_length(set_->most_pegs_beyond(fold_.waves())), limit};
  }

 private:
  using Task = RowFold<RowCounts>::Task;

  struct Workspace {
    LaneSums sums{};
    std::array<std::uint16_t, lane_count> lanes{};
    std::vector<std::uint64_t> words;  ///< Before they are cut.
  };

  /// A sum has at most a term for each passage into the row, times the ways on within it.
  [[nodiscard]] int widest_safe_digit() const {
    std::uint64_t most_terms = 0;
    for (unsigned phase = 0; phase < set_->atlas().lanes.phases(); ++phase) {
      std::vector<std::uint64_t> terms(lane_count, set_->atlas().passages.first_on_rim() + 1);
      for (const auto [from, to] : targets_.rim_jumps(phase)) terms[to] += terms[from];
      most_terms = std::max(most_terms, std::ranges::max(terms));
    }
    return 63 - static_cast<int>(std::bit_width(most_terms));
  }

  /// Meanwhile it fetches as much of `next`, which would otherwise take longer than the sums.
  template <class Target>
  static void add_at(RowCounts source, std::size_t digit, const std::byte* next,
                     std::uint64_t* __restrict sums, Target target_of) {
    const auto add = [&](std::uint64_t word) {
      sums[target_of(word % lane_count)] += word >> lane_bits;
    };
    const std::size_t size = source.words.size;
    if constexpr (AreCut) {
      for (std::size_t first = 0; first < size; first += 2 * group_size)
        __builtin_prefetch(next + first * word_bytes / 2);
      source.words.for_each(source.bytes, digit, add);
    } else {
      const std::span words(reinterpret_cast<const std::uint64_t*>(source.bytes) + digit * size,
                            size);
      for (std::size_t first = 0; first < size; first += group_size) {
        __builtin_prefetch(next + first * word_bytes);
        for (const std::uint64_t word : words.subspan(first).template first<group_size>())
          add(word);
      }
    }
  }

  [[gnu::noinline]] void add_links(const Task& task, std::size_t digit, LaneSums& sums) const {
    constexpr std::ptrdiff_t ahead = 3;
    for (const Link& link : task.links) {
      const RowCounts& source = fold_.record(link.neighbour);
      if (digit >= source.words.digit_count) continue;
      const Link later = (&link)[std::min(ahead, task.links_end - &link - 1)];
      const std::byte* const next = fold_.record(later.neighbour).bytes;
      targets_.follow(link, task.phase,
                      [&](auto target_of) { add_at(source, digit, next, sums.data(), target_of); });
    }
  }

  /// Sums one digit of the neighbours. Lanes that the row lacks may get anything, but pass nothing
  /// on to its own: one that did would follow from the start and lead into the set, so be in it.
  void add_up(const Task& task, std::size_t digit, LaneSums& sums) const {
    std::fill_n(sums.begin(), lane_count, 0);
    for (const Atlas::Address& start : starts_) {
      if (task.core == start.core && digit == 0) sums[start.lane] = 1;
    }
    add_links(task, digit, sums);
#pragma GCC unroll 4
    for (const auto& [from, to] : targets_.rim_jumps(task.phase)) sums[to] += sums[from];
  }

  RowCounts count(const Task& task) {
    Workspace& workspace = workspaces_[task.worker];
    std::size_t lanes = 0;
    task.row.for_each([&](int lane) { workspace.lanes[lanes++] = lane; });
    const std::size_t size = (lanes + group_size - 1) / group_size * group_size;
    std::size_t digits = 1;
    for (const Link link : task.links)
      digits = std::max<std::size_t>(digits, fold_.record(link.neighbour).words.digit_count);
    std::span words = room_for(task, digits * size);
    std::array<std::uint64_t, lane_count> carries;  // NOLINT(*-member-init): written before read.
    const int bits = digit_bits_;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      add_up(task, digit, workspace.sums);
      for (std::size_t i = 0; i < lanes && digit > 0; ++i)
        workspace.sums[workspace.lanes[i]] += carries[i];
      const std::span own = words.subspan(digit * size, size);
      std::ranges::fill(own.template last<group_size>(), 0);
      std::uint64_t any_carry = 0;
      for (std::size_t i = 0; i < lanes; ++i) {
        const std::uint64_t sum = workspace.sums[workspace.lanes[i]];
        own[i] = (sum & ((std::uint64_t{1} << bits) - 1)) << lane_bits | workspace.lanes[i];
        any_carry |= carries[i] = sum >> bits;
      }
      if (any_carry != 0 && digit + 1 == digits) {
        const std::span longer = room_for(task, ++digits * size);
        if (!AreCut) std::ranges::copy(words, longer.begin());
        words = longer;
      }
    }
    const Row ends = endings_.among(task.core, task.row);
    for (std::size_t digit = 0; digit < digits; ++digit)
      endings_.add(task.worker, task.core, ends, digit, &words[digit * size]);
    const CutWords shape{static_cast<std::uint16_t>(AreCut ? lanes : size),
                         static_cast<std::uint8_t>(digits), word_bytes};
    return AreCut ? cut(task, words, shape) : RowCounts{std::as_bytes(words).data(), shape};
  }

  /// If words are cut later, it keeps what the last call gave.
  std::span<std::uint64_t> room_for(const Task& task, std::size_t words) {
    if (!AreCut) return fold_.take<std::uint64_t>(task, words);
    std::vector<std::uint64_t>& room = workspaces_[task.worker].words;
    room.resize(std::max(room.size(), words));
    return {room.data(), words};
  }

  RowCounts cut(const Task& task, std::span<const std::uint64_t> words, CutWords shape) {
    const std::size_t with_padding = words.size() / shape.digit_count;
    const std::span last = words.last(with_padding);
    shape.last_bytes = CutWords::bytes_for(
        std::reduce(last.begin(), last.end(), std::uint64_t{lane_count - 1}, std::bit_or()));
    const std::size_t bytes =
        shape.size * ((shape.digit_count - 1) * word_bytes + shape.last_bytes);
    std::byte* const first = fold_.take<std::byte>(task, bytes + word_bytes).data();
    std::byte* next = first;
    for (std::size_t digit = 0; digit < shape.digit_count; ++digit) {
      next = CutWords::write(words.subspan(digit * with_padding, shape.size),
                             digit + 1 < shape.digit_count ? word_bytes : shape.last_bytes, next);
    }
    return {first, shape};
  }

  const RowSet* set_;
  std::vector<Atlas::Address> starts_;
  LaneTargets targets_;
  int digit_bits_;
  Endings endings_;
  RowFold<RowCounts> fold_;
  budget::PerWorker<Workspace> workspaces_;
};

}  // namespace

Paths count_paths(const RowSet& set, int last_pegs, int most_digit_bits) {
  return PathCounter<false>(set, last_pegs, most_digit_bits).run();
}

Paths count_paths_in_cut_words(const RowSet& set, int last_pegs, int most_digit_bits) {
  return PathCounter<true>(set, last_pegs, most_digit_bits).run();
}

}  // namespace pegstar::peg::rows
