#include "peg/layers/row_sums/path_counter.hpp"

#include "peg/layers/row_sums/endings.hpp"
#include "peg/layers/row_sums/lane_targets.hpp"
#include "peg/layers/row_sums/row_fold.hpp"

namespace pegstar::peg::rows {
namespace {

/// Counts are added so many at a time. The last group of a row is filled up with zeros.
constexpr std::size_t group_size = 8;

struct RowCounts {
  static constexpr bool needs_row = false;
  /// [digit, from the lowest][position]. Each word has the digit above the position's lane.
  const std::uint64_t* words;
  std::uint32_t size;  ///< Of whole groups.
  std::uint32_t digit_count;
};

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
  static void add_at(std::span<const std::uint64_t> words, const std::uint64_t* next,
                     std::uint64_t* __restrict sums, Target target_of) {
    for (std::size_t first = 0; first < words.size(); first += group_size) {
      __builtin_prefetch(next + first);
      for (const std::uint64_t word : words.subspan(first).first<group_size>())
        sums[target_of(word % lane_count)] += word >> lane_bits;
    }
  }

  [[gnu::noinline]] void add_links(const Task& task, std::size_t digit, LaneSums& sums) const {
    constexpr std::ptrdiff_t ahead = 3;
    for (const Link& link : task.links) {
      const RowCounts& source = fold_.record(link.neighbour);
      if (digit >= source.digit_count) continue;
      const Link next = (&link)[std::min(ahead, task.links_end - &link - 1)];
      targets_.follow(link, task.phase, [&](auto target_of) {
        add_at({source.words + digit * source.size, source.size},
               fold_.record(next.neighbour).words, sums.data(), target_of);
      });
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
      digits = std::max<std::size_t>(digits, fold_.record(link.neighbour).digit_count);
    std::span words = fold_.take<std::uint64_t>(task, digits * size);
    std::array<std::uint64_t, lane_count> carries;  // NOLINT(*-member-init): written before read.
    const int bits = digit_bits_;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      add_up(task, digit, workspace.sums);
      for (std::size_t i = 0; i < lanes && digit > 0; ++i)
        workspace.sums[workspace.lanes[i]] += carries[i];
      const std::span own = words.subspan(digit * size, size);
      std::ranges::fill(own.last<group_size>(), 0);
      std::uint64_t any_carry = 0;
      for (std::size_t i = 0; i < lanes; ++i) {
        const std::uint64_t sum = workspace.sums[workspace.lanes[i]];
        own[i] = (sum & ((std::uint64_t{1} << bits) - 1)) << lane_bits | workspace.lanes[i];
        any_carry |= carries[i] = sum >> bits;
      }
      if (any_carry != 0 && digit + 1 == digits) {
        const std::span longer = fold_.take<std::uint64_t>(task, ++digits * size);
        std::ranges::copy(std::exchange(words, longer), longer.begin());
      }
    }
    const Row ends = endings_.among(task.core, task.row);
    for (std::size_t digit = 0; digit < digits; ++digit)
      endings_.add(task.worker, task.core, ends, digit, &words[digit * size]);
    return {words.data(), static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(digits)};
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

bool may_count_paths(const RowSet& set) {
  const Atlas& atlas = set.atlas();
  // The rest is for second digits, and for blocks that are partly used.
  const std::uint64_t spare = set.control().memory()->spare() / 4 * 3;
  const std::span chunks(set.store().chunks(), set.places().chunk_count());
  std::uint64_t rows = 0;
  for (const Chunk& chunk : chunks) rows += chunk.size;
  if (rows * atlas.lanes.count() * sizeof(std::uint64_t) < spare) return true;
  ChunkRoom room;
  std::vector<std::uint64_t> bytes_before(atlas.passages.longest_step() + 1);
  for (int wave = 0; wave < set.places().wave_count(); ++wave) {
    const auto [first, end] = set.places().chunks_of(wave);
    std::uint64_t bytes = bytes_before.back();
    for (std::size_t index = first; index < end; ++index) {
      const Chunk chunk = set.store().open(index, room);
      const std::span words(chunk.words, std::size_t{chunk.size} * chunk.words_a_row);
      bytes += chunk.size * (sizeof(RowCounts) + group_size / 2 * sizeof(std::uint64_t)) +
               kernels::count_bits(words, nullptr) * sizeof(std::uint64_t);
    }
    if (bytes - bytes_before[wave] > spare) return false;
    bytes_before.push_back(bytes);
  }
  return true;
}

Paths count_paths(const RowSet& set, int last_pegs, int most_digit_bits) {
  return PathCounter(set, last_pegs, most_digit_bits).run();
}

}  // namespace pegstar::peg::rows
