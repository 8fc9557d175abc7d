#include "peg/layers/dense/plan.hpp"

#include <algorithm>

#include "budget/parallel.hpp"

namespace pegstar::peg::dense {

Plan::Plan(const MoveGenerator<1>& symmetric_generator, const Arrangement& arrangement,
           budget::Control& budget)
    : generator(&symmetric_generator),
      control(&budget),
      layout(generator->geometry(), arrangement, budget.memory()),
      fixed_points_(layout, generator->group(), budget.memory()) {}

const Routes& Plan::routes(Direction direction) {
  std::optional<Routes>& routes = routes_[static_cast<int>(direction)];
  if (!routes) routes.emplace(generator->geometry(), layout, direction, *control);
  return *routes;
}

Sums Plan::change_blocks(Kind kind, std::span<Part> parts, Tops tops, const Change& change,
                         const Progress& progress) const {
  const std::uint32_t count = tops.last - tops.first;
  for (Part& part : parts.subspan(tops.first, count)) part.blocks.resize(layout.low.kind_count());
  budget::PerWorker<Sums> shares(*control);
  budget::PerWorker<BlockBuilder> builders(*control, layout, control->memory());
  const int kinds = progress ? Field::number({1, 0}) : layout.middle.kind_count();
  const std::size_t tasks = std::size_t{(count + parts_per_task - 1) / parts_per_task} * kinds;
  int first_kind = 0;
  const auto run_task = [&](unsigned worker, std::size_t task) {
    const Kind rows = Field::kind(first_kind + static_cast<int>(task % kinds));
    if (layout.middle.patterns(rows).empty()) return;
    builders[worker].forget();
    const auto first = static_cast<std::uint32_t>(tops.first + task / kinds * parts_per_task);
    for (std::uint32_t top = first; top < std::min(first + parts_per_task, tops.last); ++top) {
      const Kind columns = kind - layout.top.kind_of(top) - rows;
      if (layout.low.patterns(columns).empty()) continue;
      Block& block = parts[top].blocks[Field::number(columns)];
      const std::uint64_t bits = change({top, rows, columns}, builders[worker], block);
      if (bits == 0) block = {};
      shares[worker].positions += bits;
    }
  };
  for (; first_kind < layout.middle.kind_count(); first_kind += kinds) {
    budget::parallel_for(*control, tasks, run_task);
    if (progress) progress(Field::kind(first_kind).pegs);
  }
  budget::parallel_for(*control, count, [&](unsigned worker, std::size_t index) {
    const auto top = static_cast<std::uint32_t>(tops.first + index);
    if (std::ranges::all_of(parts[top].blocks, &Block::empty)) parts[top] = {};
    shares[worker].fixed_points += fixed_points_.count(parts[top], kind, top);
  });
  Sums sums;
  shares.for_each([&](const Sums& share) { sums.add(share); });
  return sums;
}

Plan::Change Plan::children_of(std::span<const Part> parents, Direction direction) {
  return [parents, &jumps = routes(direction)](const Place& place, BlockBuilder& builder,
                                               Block& block) {
    return builder.gather_children(place, jumps, parents) ? builder.keep(block) : 0;
  };
}

}  // namespace pegstar::peg::dense
