// What the rearguard's table says of the moves in one position.
#pragma once

#include "star/finish/bounds/rearguard.hpp"

namespace pegstar::star {

/// The moves after which the men outside the goal may all still get in. The men are numbered in the
/// order of `Set::for_each`. Where the table has nothing to say, all moves are allowed.
template <class Set>
class Outlook {
 public:
  /// So many moves are left after this one. The table may be null.
  Outlook(const Rearguard* table, const Set& men, int moves)
      : table_(men.count() > most_men ? nullptr : table), moves_(moves) {
    if (table_ == nullptr) return;
    men.for_each([&](int slot) { men_[count_++] = table->places().of(slot); });
  }

  /// Calls `visit(slot)` for those of the `ends`, outside the goal, that the man may move to.
  void for_each_end(int man, const Set& ends, auto&& visit) const {
    if (table_ == nullptr) return ends.for_each(visit);
    for_each_third(without(man), count_ - 1, ends, visit);
  }
  /// The same for a man who comes out of the goal.
  void for_each_exit(const Set& ends, auto&& visit) const {
    if (table_ == nullptr) return ends.for_each(visit);
    for_each_third(men_, count_, ends, visit);
  }
  [[nodiscard]] bool may_enter(int man) const {
    return table_ == nullptr || can_stay(without(man), std::max(count_ - 1, 3), count_ - 1);
  }

 private:
  /// With more men out the table rules out too little to be worth reading.
  static constexpr int most_men = 7;
  static constexpr std::size_t most_pairs = most_men * (most_men - 1) / 2;
  /// After the men comes the goal, which stands in for those that are lacking to make three.
  using Men = std::array<std::uint16_t, most_men>;

  [[nodiscard]] Men without(int man) const {
    Men others = men_;
    others[man] = others[count_ - 1];
    others[count_ - 1] = 0;
    return others;
  }

  [[nodiscard]] const std::uint8_t* row(Place one, Place other, int men_out) const {
    return table_->row(std::clamp(men_out - 3, 0, Rearguard::most_ghosts), one, other);
  }

  /// Whether any three of the first so many men can get in.
  [[nodiscard]] bool can_stay(const Men& men, int count, int men_out) const {
    std::uint8_t most = 0;
    for (int one = 2; one < count; ++one) {
      for (int other = 1; other < one; ++other) {
        const std::uint8_t* thirds = row(men[one], men[other], men_out);
        for (int third = 0; third < other; ++third) most = std::max(most, thirds[men[third]]);
      }
    }
    return most <= moves_;
  }

  /// Visits the cells on which one more man can join the first so many.
  void for_each_third(const Men& men, int count, const Set& ends, auto&& visit) const {
    if (!ends.any() || !can_stay(men, count, count + 1)) return;
    // NOLINTNEXTLINE(*-member-init): written before it is read, and hot.
    std::array<const std::uint8_t*, most_pairs> rows;
    int pairs = 0;
    for (int one = 1; one < std::max(count, 2); ++one) {
      for (int other = 0; other < one; ++other)
        rows[pairs++] = row(men[one], men[other], count + 1);
    }
    ends.for_each([&](int slot) {
      const Place place = table_->places().of(slot);
      std::uint8_t most = 0;
      for (int pair = 0; pair < pairs; ++pair) most = std::max(most, rows[pair][place]);
      if (most <= moves_) visit(slot);
    });
  }

  const Rearguard* table_;
  int moves_;
  Men men_{};
  int count_ = 0;
};

}  // namespace pegstar::star
