// Dense layers against sets of plain words, with fields narrow enough that small boards have all
// three and rows long enough to span words.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "peg/layers/dense/layer.hpp"
#include "peg/layers/stored/stored_part.hpp"
#include "peg/layers/stored/stored_step.hpp"
#include "search/hashed_layer.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

using peg::Direction;
using peg::dense::Arrangement;
using peg::dense::Layer;
using peg::dense::Plan;
using peg::dense::Sums;
using peg::dense::Widths;
using Member = numeric::Bits<1>;
using Positions = std::set<Member>;

peg::Board small_board(numeric::Random& random) {
  peg::Board board{static_cast<peg::Lattice>(random.below(3)), {}, ""};
  const int rows = 3 + static_cast<int>(random.below(3));
  const bool is_whole = random.below(2) == 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < 5; ++column) {
      if (is_whole || random.below(6) != 0) board.holes.push_back({row, column});
    }
  }
  return board;
}

class DenseCase {
 public:
  explicit DenseCase(std::uint64_t seed)
      : random_(seed),
        geometry_(small_board(random_)),
        control_(with_threads(1 + seed % 3)),
        generator_(geometry_, class_keeping_symmetries(), control_.memory()) {
    const int top = static_cast<int>(random_.below(5));
    const int low = (geometry_.size() - top) / 2 + static_cast<int>(random_.below(3)) - 1;
    const Widths widths{low, geometry_.size() - top - low};
    plan_ = std::make_shared<Plan>(generator_, Arrangement::suiting(geometry_, widths), control_);
  }

  void check() {
    const Positions parents = some_like(example_);
    const auto layer = dense(parents);
    expect_same(*layer, parents);
    Positions swapped;
    for (const Member it : parents) swapped.insert(it ^ Member::first(geometry_.size()));
    if (generator_.group().size() == 1 || keeps_class(*swapped.begin()))
      expect_same(*layer->complement(), swapped);
    for (const Direction direction : {Direction::forward, Direction::backward}) {
      const Positions children = children_of(parents, direction);
      const auto next = layer->step(direction);
      expect_same(*next, children);
      if (direction == Direction::forward) {
        expect_same_in_store(*layer, *next);
        expect_same(*peg::dense::Layer::replace(dense(parents)), children);
      }
      if (children.empty()) continue;
      Positions mask = some_like(*children.begin());
      const auto narrowed = dense(mask);
      narrowed->keep_children_of(*layer, direction);
      std::erase_if(mask, [&](const Member& it) { return !children.contains(it); });
      expect_same(*narrowed, mask);
    }
  }

 private:
  [[nodiscard]] auto class_of(const Member& position) const {
    return geometry_.class_of(peg::pegs_of(position));
  }
  [[nodiscard]] bool keeps_class(const Member& position) const {
    return std::ranges::all_of(generator_.group(), [&](const auto& it) {
      return class_of(peg::permuted(position, it)) == class_of(position);
    });
  }

  /// The example is left in place by some symmetry, as few positions are.
  std::vector<lattice::Permutation> class_keeping_symmetries() {
    std::vector<lattice::Permutation> group = geometry_.symmetries();
    for (int pegs = 0; pegs < geometry_.size() / 3; ++pegs)
      example_ |= Member::single(static_cast<int>(random_.below(geometry_.size())));
    example_ |= peg::permuted(example_, group[random_.below(group.size())]);
    std::erase_if(group, [&](const auto& it) {
      return class_of(peg::permuted(example_, it)) != class_of(example_);
    });
    return group;
  }

  /// A random walk that keeps the peg count and class, with the images of every step.
  Positions some_like(Member position) {
    Positions all;
    for (int step = 0; step < 200; ++step) {
      for (const auto& symmetry : generator_.group()) all.insert(peg::permuted(position, symmetry));
      const auto& jumps = geometry_.jumps();
      for (int trial = 0; trial < 4 && !jumps.empty(); ++trial) {
        const Member next = peg::toggled(peg::toggled(position, jumps[random_.below(jumps.size())]),
                                         jumps[random_.below(jumps.size())]);
        if (next.count() == position.count()) position = next;
      }
    }
    return all;
  }

  [[nodiscard]] Positions children_of(const Positions& parents, Direction direction) const {
    Positions children;
    for (const Member parent : parents) {
      for (const lattice::Jump jump : geometry_.jumps()) {
        const Member child = peg::toggled(parent, jump);
        if (peg::allows(direction == Direction::forward ? parent : child, jump))
          children.insert(child);
      }
    }
    return children;
  }

  std::unique_ptr<Layer> dense(const Positions& positions) {
    search::HashedLayer<Member> listed(1, control_);
    for (const Member it : positions) listed.insert(std::array{generator_.canonical(it)});
    listed.seal();
    return Layer::of(plan_, listed);
  }

  void expect_same(const Layer& layer, const Positions& expected) const {
    Positions canonical;
    for (const Member it : expected) canonical.insert(generator_.canonical(it));
    Positions read;
    std::vector<Member> keys;
    for (std::size_t chunk = 0; chunk < layer.chunk_count(); ++chunk) {
      layer.read(chunk, keys);
      read.insert(keys.begin(), keys.end());
    }
    EXPECT_TRUE(read == canonical);
    EXPECT_EQ(layer.size(), canonical.size());
    EXPECT_EQ(layer.count_all(), expected.size());
    keys.assign(expected.begin(), expected.end());
    EXPECT_EQ(layer.keep_members(keys).size(), expected.size());
  }

  void expect_same_in_store(const Layer& parents, const Layer& children) {
    store::Store store("", "test", control_);
    const auto stored = store.create();
    const auto next = store.create();
    store::Blob room;
    for (std::size_t top = 0; top < parents.parts().size(); ++top) {
      if (!parents.parts()[top].blocks.empty())
        stored->write(top, pack(parents.parts()[top], room, control_.memory()));
    }
    const Sums sums = step_in_store(*plan_, parents.kind(), *stored, *next, store);
    EXPECT_EQ(sums.positions, children.count_all());
    EXPECT_EQ(plan_->up_to_symmetry(sums), children.size());
  }

  numeric::Random random_;
  lattice::Geometry geometry_;
  budget::Control control_;
  Member example_;
  peg::MoveGenerator<1> generator_;
  std::shared_ptr<Plan> plan_;
};

TEST(Dense, StepsMatchPlainSetsOnEveryInstructionSet) {
  std::uint64_t seed = 0;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int i = 0; i < 12 * scale() && !HasFailure(); ++i, ++seed) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + ", seed " + std::to_string(seed));
      DenseCase(seed).check();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Dense, TablesShrinkWithTheMemory) {
  const lattice::Geometry geometry(problem_of("english").board);
  budget::Control control(with_threads(1));
  const peg::MoveGenerator<1> generator(geometry, control.memory());
  const auto table_bytes = [&](std::uint64_t budget) {
    const std::uint64_t before = control.memory()->used();
    Plan plan(generator, Arrangement::suiting(geometry, Widths::within(geometry, budget)), control);
    plan.routes(Direction::forward);
    return control.memory()->used() - before;
  };
  for (const std::uint64_t budget : {4 << 20, 8 << 20, 16 << 20})
    EXPECT_LT(table_bytes(budget), budget / 3);
  EXPECT_EQ(Widths::within(geometry, 64 << 20).middle, Widths::suiting(geometry).middle);
}

}  // namespace
}  // namespace pegstar::test
