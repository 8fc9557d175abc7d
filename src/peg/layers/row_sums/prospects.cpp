#include "peg/layers/row_sums/prospects.hpp"

#include "peg/layers/row_sums/kernels.hpp"
#include "peg/layers/row_sums/lane_list.hpp"
#include "peg/layers/row_sums/row_fold.hpp"
#include "peg/layers/row_sums/views.hpp"

namespace pegstar::peg::rows {
namespace {

/// A chance for each view follows it in memory.
struct LaneValue {
  static constexpr int low_bits = 48;
  std::uint64_t low_solutions : low_bits;
  std::uint64_t goals : std::numeric_limits<GoalSet>::digits;

  [[nodiscard]] const double* chances() const { return reinterpret_cast<const double*>(this + 1); }
};

struct RowValues {
  static constexpr bool needs_row = true;
  const std::byte* values;        ///< By rank.
  std::uint64_t* high_solutions;  ///< Likewise. Null in most rows, where all would be 0.
  std::array<std::uint16_t, row_words> word_ranks;
};

/// A bit for each line.
struct LineStates {
  std::uint64_t middles = 0;  ///< The middle has a peg.
  std::uint64_t ends = 0;     ///< Just one end has.

  LineStates operator^(LineStates other) const {
    return {middles ^ other.middles, ends ^ other.ends};
  }
};

/// What is needed of some pegs. All of it is linear in them.
struct Pegs {
  LineStates states;
  std::array<std::uint64_t, most_symmetries> images{};

  Pegs operator^(Pegs other) const {
    other.states = other.states ^ states;
    for (std::size_t i = 0; i < most_symmetries; ++i) other.images[i] ^= images[i];
    return other;
  }
};

class ProspectFold {
 public:
  ProspectFold(const RowSet& set, const Puzzle<1>& puzzle)
      : set_(&set),
        atlas_(&set.atlas()),
        puzzle_(&puzzle),
        symmetries_(atlas_->rim.group.size()),
        views_(*atlas_, puzzle),
        value_bytes_(sizeof(LaneValue) + views_.count() * sizeof(double)),
        lane_images_(lane_count * symmetries_, set.control().memory()),
        lane_states_(lane_count, set.control().memory()),
        fold_(set, Direction::backward),
        workspaces_(set.control(), set.control().memory()) {
    tabulate_pegs();
  }

  /// Returns false if a count grew too large.
  bool run() {
    fold_.run("valuing the winning positions", [&](const Task& task) {
      return views_.count() % 4 == 0   ? value<4>(task)
             : views_.count() % 2 == 0 ? value<2>(task)
                                       : value<1>(task);
    });
    return !is_too_large_;
  }

  /// Of a position one jump from the start, so that its row is still there.
  [[nodiscard]] Prospect prospect(Bits<1> position) const {
    if (!set_->contains(position)) return {};
    const Atlas::Address address = atlas_->address_of(position);
    const std::uint32_t number = *set_->store().number_of(address.core);
    std::size_t rank = 0;
    set_->store().row(number).for_each([&](unsigned it) { rank += it < address.lane ? 1 : 0; });
    const RowValues& row = fold_.record(number);
    const LaneValue& value = value_at(row.values + rank * value_bytes_);
    const __uint128_t high = row.high_solutions == nullptr ? 0 : row.high_solutions[rank];
    const Turn& turn = views_.turn(address.symmetry);
    Prospect result{
        high << LaneValue::low_bits | value.low_solutions, value.chances()[turn.views[0]], {}};
    numeric::for_each_bit(turn.goal_origins[value.goals], 0,
                          [&](int goal) { result.finishes |= puzzle_->goals[goal]; });
    return result;
  }

 private:
  using Task = RowFold<RowValues>::Task;

  using LineTurns = std::array<const Turn*, 64>;  ///< The symmetry of each line's link.

  struct Workspace {
    explicit Workspace(budget::MemoryMeter* meter)
        : children(lane_count * rows.size() + children_ahead, meter) {}
    LaneList list;
    std::array<ChildRow, 64> rows{};
    LineTurns turns{};
    std::array<const RowValues*, 64> records{};
    bool has_large_counts = false;  ///< Whether any of those has `high_solutions`.
    std::array<Parent, lane_count> parents{};
    budget::Buffer<Child> children;
  };

  static const LaneValue& value_at(const std::byte* bytes) {
    return *reinterpret_cast<const LaneValue*>(bytes);
  }

  [[nodiscard]] LineStates states_of(std::uint64_t pegs) const {
    LineStates states;
    for (int line = 0; const auto [first, middle, last] : puzzle_->geometry->lines()) {
      states.middles |= (pegs >> middle & 1) << line;
      states.ends |= ((pegs >> first ^ pegs >> last) & 1) << line++;
    }
    return states;
  }

  [[nodiscard]] Pegs describe(std::uint64_t pegs) const {
    Pegs result{states_of(pegs), {}};
    for (std::size_t i = 0; i < symmetries_; ++i)
      result.images[i] = image_of(pegs, atlas_->rim.group[views_.symmetries()[i]]);
    return result;
  }

  // A position is the XOR of its core, of lane 0 in its phase, and of its lane in phase 0.
  void tabulate_pegs() {
    const Lanes& lanes = atlas_->lanes;
    std::vector<Pegs> by_lane(lanes.count());
    tabulate_affine(std::span(by_lane),
                    [&](unsigned lane) { return describe(lanes.pegs(0, lane)); });
    for (std::size_t lane = 0; lane < by_lane.size(); ++lane) {
      lane_states_[lane] = by_lane[lane].states;
      std::copy_n(by_lane[lane].images.begin(), symmetries_, &lane_images_[lane * symmetries_]);
    }
    for (unsigned phase = 0; phase < lanes.phases(); ++phase)
      by_phase_.push_back(describe(lanes.pegs(phase, 0)));
    for (const int hole : atlas_->rim.core)
      by_core_bit_.push_back(describe(std::uint64_t{1} << hole));
  }

  /// Returns a bit for each line that has a row.
  std::uint64_t find_child_rows(const Task& task, const RowValues& own,
                                Workspace& workspace) const {
    std::uint64_t lines = 0;
    workspace.has_large_counts = false;
    const auto add = [&](const Passage& passage, unsigned symmetry, const std::uint64_t* words,
                         const RowValues& record) {
      const int line = views_.turn(symmetry).line_origins[passage.line];
      lines |= std::uint64_t{1} << line;
      LaneMap lanes = atlas_->lanes.images(symmetry, task.phase);
      lanes.flip ^= passage.lane_flip;
      workspace.rows[line] = {words, record.word_ranks.data(), record.values, lanes};
      workspace.records[line] = &record;
      workspace.has_large_counts |= record.high_solutions != nullptr;
      workspace.turns[line] = &views_.turn(symmetry);
    };
    const std::span passages = atlas_->passages.all();
    for (const Link link : task.links) {
      add(passages[link.passage()], link.symmetry(),
          words_of(set_->store().chunks(), link.neighbour), fold_.record(link.neighbour));
    }
    for (const Passage& passage : passages.subspan(atlas_->passages.first_on_rim()))
      add(passage, 0, task.row.words.data(), own);
    return lines;
  }

  /// It finds the chances of `Together` views at a time.
  template <std::size_t Together>
  RowValues value(const Task& task) {
    Workspace& workspace = workspaces_[task.worker];
    LaneList& list = workspace.list;
    list.assign(task.row, atlas_->lanes.peg_counts(task.phase));
    auto* values = reinterpret_cast<std::byte*>(
        fold_.take<std::uint64_t>(task, list.size() * value_bytes_ / sizeof(std::uint64_t)).data());
    RowValues own{values, nullptr, list.word_ranks()};
    const std::uint64_t lines_with_rows = find_child_rows(task, own, workspace);

    Pegs first_lane = by_phase_[task.phase];
    numeric::for_each_bit(task.core, 0,
                          [&](int bit) { first_lane = first_lane ^ by_core_bit_[bit]; });
    const auto open_lines = [&](std::size_t lane) {
      const LineStates states = first_lane.states ^ lane_states_[lane];
      return states.middles & states.ends;
    };
    const std::span parents(workspace.parents.data(), list.size());
    for (auto parent = parents.begin(); const std::size_t rank : list.ranks()) {
      *parent++ = {open_lines(list.lanes()[rank]), list.lanes()[rank], 0, 0};
      __builtin_prefetch(values + rank * value_bytes_, 1);  // They are written in no order.
    }
    list_children(parents, lines_with_rows, workspace.rows.data(), value_bytes_,
                  workspace.children.data());

    const Child* first = workspace.children.data();
    for (auto rank = list.ranks().begin(); const Parent& parent : parents) {
      const std::span children(first, workspace.children.data() + parent.end);
      first += children.size();
      const std::uint64_t* lane_images = &lane_images_[parent.lane * symmetries_];
      const auto image = [&](std::size_t i) { return first_lane.images[i] ^ lane_images[i]; };
      const std::size_t own_rank = *rank++;
      std::byte* value = values + own_rank * value_bytes_;
      if (children.empty()) {
        set_goal(value, {{image(0)}});
        continue;
      }
      std::uint64_t carry = 0;
      for (std::size_t view = 0; view < views_.count(); view += Together) {
        std::array<const Turn*, Together> orders{};
        for (std::size_t i = 0; i < Together; ++i)
          orders[i] = &views_.turn_to_least(view + i, image);
        carry = set_sums(value, children, workspace.turns, parent.jumps, view, orders);
      }
      if (carry == 0 && !workspace.has_large_counts) continue;
      if (own.high_solutions == nullptr) {
        own.high_solutions = fold_.take<std::uint64_t>(task, list.size()).data();
        std::fill_n(own.high_solutions, list.size(), 0);
        workspace.has_large_counts = true;
      }
      own.high_solutions[own_rank] = high_sum(carry, children, workspace);
    }
    return own;
  }

  std::uint64_t high_sum(std::uint64_t sum, std::span<const Child> children,
                         const Workspace& workspace) {
    for (const auto [bytes, line] : children) {
      const RowValues& row = *workspace.records[line];
      if (row.high_solutions == nullptr) continue;
      const std::uint64_t term = row.high_solutions[(bytes - row.values) / value_bytes_];
      if (__builtin_add_overflow(sum, term, &sum)) is_too_large_ = true;
    }
    return sum;
  }

  void set_goal(std::byte* value, Bits<1> goal) const {
    const auto number = std::ranges::find(puzzle_->goals, goal) - puzzle_->goals.begin();
    new (value) LaneValue{1, static_cast<GoalSet>(1U << number)};
    std::fill_n(reinterpret_cast<double*>(value + sizeof(LaneValue)), views_.count(), 1);
  }

  /// For some views from `first_view` on, `orders` has the symmetry to the least image. Returns
  /// what the low bits of the solutions carry.
  template <std::size_t Together>
  std::uint64_t set_sums(std::byte* value, std::span<const Child> children, const LineTurns& turns,
                         int jumps, std::size_t first_view,
                         const std::array<const Turn*, Together>& orders) {
    std::uint64_t solutions = 0;
    unsigned goals = 0;
    std::array<std::array<double, Together>, 64> terms;  // NOLINT(*-member-init): written first.
    std::array<std::uint64_t, Together> lines{};
    for (const Child& it : children) {
      (&it)[children_ahead].prefetch(value_bytes_);
      const auto [bytes, line] = it;
      const LaneValue& child = value_at(bytes);
      solutions += child.low_solutions;
      goals |= turns[line]->goal_origins[child.goals];
      for (std::size_t i = 0; i < Together; ++i) {
        terms[line][i] = child.chances()[turns[line]->views[first_view + i]];
        lines[i] |= orders[i]->line_images[line];
      }
    }
    new (value) LaneValue{solutions % (std::uint64_t{1} << LaneValue::low_bits),
                          static_cast<GoalSet>(goals)};
    std::array<double, Together> sums{};
    while (lines[0] != 0) {
      for (std::size_t i = 0; i < Together; ++i) {
        sums[i] += terms[orders[i]->line_origins[__builtin_ctzll(lines[i])]][i];
        lines[i] &= lines[i] - 1;
      }
    }
    auto* chances = reinterpret_cast<double*>(value + sizeof(LaneValue)) + first_view;
    for (std::size_t i = 0; i < Together; ++i) chances[i] = sums[i] / jumps;
    return solutions >> LaneValue::low_bits;
  }

  const RowSet* set_;
  const Atlas* atlas_;
  const Puzzle<1>* puzzle_;
  std::size_t symmetries_;
  Views views_;
  std::size_t value_bytes_;
  budget::Buffer<std::uint64_t> lane_images_;  ///< [lane][as Views::symmetries]
  budget::Buffer<LineStates> lane_states_;
  std::vector<Pegs> by_phase_;
  std::vector<Pegs> by_core_bit_;
  RowFold<RowValues> fold_;
  budget::PerWorker<Workspace> workspaces_;
  std::atomic<bool> is_too_large_ = false;
};

}  // namespace

std::optional<std::vector<Prospect>> prospects_of_jumps(const RowSet& set,
                                                        const Puzzle<1>& puzzle) {
  ProspectFold fold(set, puzzle);
  if (!fold.run()) return std::nullopt;
  std::vector<Prospect> prospects;
  for (const Jump jump : legal_jumps(*puzzle.geometry, puzzle.start))
    prospects.push_back(fold.prospect(toggled(puzzle.start, jump)));
  return prospects;
}

}  // namespace pegstar::peg::rows
