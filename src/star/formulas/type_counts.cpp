#include "star/formulas/type_counts.hpp"

#include <algorithm>

namespace pegstar::star {
namespace {

/// `before[k]` says that at least k men are of the type, from none to one more than there are men.
/// Only a step changes that number, and it never both starts and ends on the type.
check::Literals count_after(const check::StarEncoder::Turn& turn, int type,
                            const check::Literals& before, check::Formula& formula) {
  check::Literals after = before;
  const std::size_t men = before.size() - 2;
  for (std::size_t k = 1; k <= men; ++k) after[k] = formula.variable();
  const check::Literal starts = turn.starts_on[type];
  const check::Literal ends = turn.ends_on[type];
  for (std::size_t k = 1; k <= men; ++k) {
    formula.add({-after[k + 1], after[k]});
    formula.add({-before[k + 1], after[k]});
    formula.add({before[k - 1], -after[k]});
    for (const check::Literal cause : {turn.step, starts})
      formula.add({-before[k], cause, after[k]});
    for (const check::Literal cause : {turn.step, ends}) formula.add({before[k], cause, -after[k]});
    formula.add({-turn.step, -ends, -before[k - 1], after[k]});
    formula.add({-turn.step, -starts, before[k + 1], -after[k]});
  }
  return after;
}

}  // namespace

void add_type_counts(const check::StarSetup& setup, int winner, check::StarEncoder& encoder) {
  const check::StarSetup::Army& army = setup.armies[winner];
  for (int type = 0; type < 4; ++type) {
    const auto has_type = [&](int cell) { return setup.cells[cell].type == type; };
    check::Literals at_least(army.men.size() + 2, check::never);
    std::fill_n(at_least.begin(), std::ranges::count_if(army.men, has_type) + 1, check::always);
    for (const check::StarEncoder::Turn& turn : encoder.turns()) {
      if (turn.player == winner) at_least = count_after(turn, type, at_least, encoder.formula());
    }
    const auto at_home = std::ranges::count_if(army.goal, has_type);
    encoder.formula().add({at_least[at_home]});
    encoder.formula().add({-at_least[at_home + 1]});
  }
}

}  // namespace pegstar::star
