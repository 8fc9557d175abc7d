// What the rearguard's table says of the moves in one position.
#pragma once

#include <span>

#include "star/finish/bounds/rearguard.hpp"

namespace pegstar::star {

/// The moves after which the men outside the goal may all still get in. The men are numbered in the
/// order of `Set::for_each`. Where the table has nothing to say, all moves are allowed.
template <class Set>
class Outlook {
 public:
  /// So many moves are left after this one. The table may be null.
  Outlook(const Rearguard* table, const Set& men, int moves) : table_(table) {
    if (table == nullptr || men.count() > most_men) return;
    rows_ = table->rows<Set>(moves);
    men.for_each([&](int slot) { men_[count_++] = table->places().of(slot); });
  }

  /// Those of the `ends`, which lie outside the goal, that the man may move to.
  [[nodiscard]] Set for_man(int man, const Set& ends) const {
    return rows_ == nullptr ? ends : joining(without(man), count_ - 1, ends);
  }
  /// The same for a man who comes out of the goal.
  [[nodiscard]] Set for_newcomer(const Set& ends) const {
    return rows_ == nullptr ? ends : joining(men_, count_, ends);
  }
  [[nodiscard]] bool may_enter(int man) const {
    return rows_ == nullptr || can_stay(without(man), std::max(count_ - 1, 3), count_ - 1);
  }

 private:
  /// With more men out the table rules out too little to be worth reading.
  static constexpr int most_men = 7;
  /// After the men comes the goal, which stands in for those that are lacking to make three.
  using Men = std::array<std::uint16_t, most_men + 1>;

  [[nodiscard]] Men without(int man) const {
    Men others = men_;
    others[man] = others[count_ - 1];
    others[count_ - 1] = 0;
    return others;
  }

  [[nodiscard]] const Set& row(Place one, Place other, int men_out) const {
    return rows_[table_->row_of(std::clamp(men_out - 3, 0, Rearguard::most_ghosts), one, other)];
  }

  /// Whether any three of the first so many men can get in.
  [[nodiscard]] bool can_stay(const Men& men, int count, int men_out) const {
    bool can = true;
    for (int one = 2; one < count; ++one) {
      for (int other = 1; other < one; ++other) {
        const Set& thirds = row(men[one], men[other], men_out);
        for (int third = 0; third < other; ++third)
          can &= thirds.test(table_->places().slot(men[third]));
      }
    }
    return can;
  }

  [[nodiscard]] Set joining(const Men& men, int count, Set ends) const {
    for (int one = 1; one < std::max(count, 2) && ends.any(); ++one) {
      for (int other = 0; other < one; ++other) ends = ends & row(men[one], men[other], count + 1);
    }
    return ends.any() && can_stay(men, count, count + 1) ? ends : Set{};
  }

  const Rearguard* table_;
  const Set* rows_ = nullptr;
  Men men_{};
  int count_ = 0;
};

}  // namespace pegstar::star
