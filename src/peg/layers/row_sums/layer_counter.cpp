#include "peg/layers/row_sums/layer_counter.hpp"

#include <fmt/format.h>

#include "peg/layers/row_sums/cut_words.hpp"
#include "peg/layers/row_sums/endings.hpp"
#include "peg/layers/row_sums/lane_targets.hpp"

namespace pegstar::peg::rows {
namespace {

/// A row's counts in one layer.
struct Slice {
  std::uint32_t offset = 0;  ///< In the chunk's bytes.
  CutWords words;
};

/// The counts of a chunk: a Slice for each row, the words, and room to read the last one whole.
using PackedCounts = budget::Buffer<std::byte>;

/// A Slice, once it has been looked up.
struct Source {
  const std::byte* bytes = nullptr;
  Slice slice;
  Link link{};

  template <class Visit>
  void for_each_word(std::size_t digit, Visit visit) const {
    slice.words.for_each(bytes, digit, visit);
  }
};

class LayerCounter {
 public:
  LayerCounter(const RowSet& set, int last_pegs, int most_digit_bits)
      : set_(&set),
        atlas_(&set.atlas()),
        targets_(*atlas_, set.control().memory()),
        // A sum has at most a term for each passage, and a carry.
        digit_bits_(
            std::min<int>({most_digit_bits, 64 - lane_bits,
                           63 - static_cast<int>(std::bit_width(atlas_->passages.all().size()))})),
        endings_(set, last_pegs, digit_bits_),
        counts_(set.places().chunk_count(), set.control().memory()),
        workspaces_(set.control(), set),
        pegs_(set.starts()[0].count()) {}

  Paths run() {
    const Limit limit = budget::until_limit([&] {
      for (; pegs_ >= 0; --pegs_) {
        Waves waves(set_->places(), Direction::backward, set_->control());
        waves.run(fmt::format("counting sequences of jumps to {} pegs", pegs_).c_str(),
                  [&](unsigned worker, std::size_t chunk, int) { advance(worker, chunk); });
      }
    });
    return {endings_.by_length(pegs_), limit};
  }

 private:
  struct Workspace {
    explicit Workspace(const RowSet& set)
        : finder(set, Direction::backward), bytes(set.control().memory()) {}

    ChunkRoom room;
    LinkFinder finder;
    std::vector<Source> sources;
    LaneSums sums{};
    LaneSums own{};
    std::array<std::uint16_t, lane_count> lanes{};
    std::array<std::uint64_t, lane_count> carries{};
    std::array<std::uint64_t, lane_count> words{};
    std::array<Slice, chunk_places> slices{};
    std::pmr::vector<std::byte> bytes;  ///< The chunk's words so far, and room.
    std::size_t used = 0;
  };

  /// The lanes of a row that are in this layer.
  [[nodiscard]] Row lanes_of(const Chunk& chunk, std::size_t row) const {
    const int rim_pegs = pegs_ - std::popcount(chunk.cores[row]);
    if (rim_pegs < 0 || rim_pegs > atlas_->lanes.most_pegs()) return {};
    return chunk.row(row) &=
           atlas_->lanes.by_pegs(atlas_->cores.phase_of(chunk.cores[row]))[rim_pegs];
  }

  [[nodiscard]] const Slice* slice_of(std::uint32_t number) const {
    static constexpr Slice none{};
    const auto* slices = reinterpret_cast<const Slice*>(counts_[number / chunk_places].data());
    return slices == nullptr ? &none : slices + number % chunk_places;
  }
  [[nodiscard]] Source source_at(Link link) const {
    const Slice slice = *slice_of(link.neighbour);
    return {counts_[link.neighbour / chunk_places].data() + slice.offset, slice, link};
  }

  /// Replaces a chunk's counts by those of this layer.
  void advance(unsigned worker, std::size_t index) {
    Workspace& workspace = workspaces_[worker];
    const Chunk chunk = set_->store().open(index, workspace.room);
    std::array<std::uint32_t, chunk_places> cores;  // NOLINT(*-member-init): written before read.
    std::array<std::uint32_t, chunk_places> rows;   // NOLINT(*-member-init): likewise.
    std::size_t count = 0;
    for (std::uint32_t row = 0; row < chunk.size; ++row) {
      cores[count] = chunk.cores[row];
      rows[count] = row;
      count += lanes_of(chunk, row).any() ? 1 : 0;
    }
    if (count == 0) {
      counts_[index] = {};
      return;
    }
    std::fill_n(workspace.slices.begin(), chunk.size, Slice{});
    const std::size_t header = workspace.used = chunk.size * sizeof(Slice);
    for (std::size_t first = 0; first < count; first += batch_rows) {
      const std::span batch = std::span(cores).subspan(first, std::min(batch_rows, count - first));
      const std::span sources = find_sources(batch, workspace);
      auto begin = sources.begin();
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const auto end =
            std::find_if(begin, sources.end(), [&](const Source& it) { return it.link.row() > i; });
        const std::uint32_t row = rows[first + i];
        const Source own = source_at({static_cast<std::uint32_t>(index * chunk_places + row)});
        workspace.slices[row] =
            add_up(worker, batch[i], lanes_of(chunk, row), own, {std::exchange(begin, end), end});
      }
    }
    std::memcpy(workspace.bytes.data(), workspace.slices.data(), header);
    counts_[index] = {};
    counts_[index] = {workspace.used + word_bytes, set_->control().memory()};
    std::memcpy(counts_[index].data(), workspace.bytes.data(), workspace.used);
  }

  /// The neighbours that have counts, in the order of the batch.
  std::span<const Source> find_sources(std::span<const std::uint32_t> batch,
                                       Workspace& workspace) const {
    const std::span<const Link> links = workspace.finder.find(batch);
    for (const Link link : links) __builtin_prefetch(slice_of(link.neighbour));
    workspace.sources.resize(std::max(workspace.sources.size(), links.size()));
    std::size_t count = 0;
    for (const Link link : links) {
      const Source& source = workspace.sources[count] = source_at(link);
      __builtin_prefetch(source.bytes);
      count += source.slice.words.size > 0 ? 1 : 0;
    }
    return {workspace.sources.data(), count};
  }

  /// Appends the counts of a row's `lanes` to the workspace's bytes.
  Slice add_up(unsigned worker, std::uint32_t core, const Row& lanes, const Source& own,
               std::span<const Source> sources) {
    Workspace& workspace = workspaces_[worker];
    std::size_t size = 0;
    // The only positions with so many pegs are the starts, which one sequence leads to.
    const std::uint64_t first_carry = pegs_ == set_->starts()[0].count() ? 1 : 0;
    lanes.for_each([&](int lane) {
      workspace.carries[size] = first_carry;
      workspace.lanes[size++] = lane;
    });
    std::size_t digits = std::max<std::size_t>(1, own.slice.words.digit_count);
    for (const Source& source : sources)
      digits = std::max<std::size_t>(digits, source.slice.words.digit_count);
    const Row ends = endings_.among(core, lanes);
    Slice slice{static_cast<std::uint32_t>(workspace.used), {static_cast<std::uint16_t>(size)}};
    for (std::size_t digit = 0; digit < digits; ++digit) {
      for (std::size_t i = 0; i < size; ++i)
        workspace.sums[workspace.lanes[i]] = workspace.carries[i];
      add_links(core, sources, digit, workspace.sums);
      add_rim_jumps(core, own, digit, workspace);
      std::uint64_t any_carry = 0;
      std::uint64_t all_bits = lane_count - 1;
      for (std::size_t i = 0; i < size; ++i) {
        const std::uint64_t sum = workspace.sums[workspace.lanes[i]];
        all_bits |= workspace.words[i] =
            (sum & ((std::uint64_t{1} << digit_bits_) - 1)) << lane_bits | workspace.lanes[i];
        any_carry |= workspace.carries[i] = sum >> digit_bits_;
      }
      if (any_carry != 0 && digit + 1 == digits) ++digits;
      endings_.add(worker, core, ends, digit, workspace.words.data());
      slice.words.last_bytes = digit + 1 < digits ? word_bytes : CutWords::bytes_for(all_bits);
      append(std::span(workspace.words).first(size), slice.words.last_bytes, workspace);
    }
    slice.words.digit_count = digits;
    return slice;
  }

  /// Lanes that the row lacks may get anything.
  [[gnu::noinline]] void add_links(std::uint32_t core, std::span<const Source> sources,
                                   std::size_t digit, LaneSums& sums) const {
    const unsigned phase = atlas_->cores.phase_of(core);
    for (const Source source : sources) {
      targets_.follow(source.link, phase, [&](auto target_of) {
        source.for_each_word(digit, [&](std::uint64_t word) {
          sums[target_of(word % lane_count)] += word >> lane_bits;
        });
      });
    }
  }

  void add_rim_jumps(std::uint32_t core, const Source& own, std::size_t digit,
                     Workspace& workspace) const {
    if (own.slice.words.size == 0) return;
    own.for_each_word(
        digit, [&](std::uint64_t word) { workspace.own[word % lane_count] = word >> lane_bits; });
    for (const auto [from, to] :
         targets_.rim_jumps(atlas_->cores.phase_of(core), pegs_ + 1 - std::popcount(core)))
      workspace.sums[to] += workspace.own[from];
    own.for_each_word(digit, [&](std::uint64_t word) { workspace.own[word % lane_count] = 0; });
  }

  static void append(std::span<const std::uint64_t> words, std::size_t bytes_each,
                     Workspace& workspace) {
    workspace.bytes.resize(std::max(workspace.bytes.size(), workspace.used + words.size_bytes()));
    CutWords::write(words, bytes_each, workspace.bytes.data() + workspace.used);
    workspace.used += words.size() * bytes_each;
  }

  const RowSet* set_;
  const Atlas* atlas_;
  LaneTargets targets_;
  int digit_bits_;
  Endings endings_;
  std::pmr::vector<PackedCounts> counts_;  ///< By chunk.
  budget::PerWorker<Workspace> workspaces_;
  int pegs_;  ///< Of the layer in the making.
};

}  // namespace

Paths count_paths_by_layers(const RowSet& set, int last_pegs, int most_digit_bits) {
  return LayerCounter(set, last_pegs, most_digit_bits).run();
}

}  // namespace pegstar::peg::rows
