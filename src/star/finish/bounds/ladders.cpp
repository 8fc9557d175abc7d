#include "star/finish/bounds/ladders.hpp"

#include "star/finish/bounds/survey.hpp"

namespace pegstar::star {
namespace {

template <class Leaps>
class PlaneLadders final : public Ladders {
 public:
  PlaneLadders(const Race& race, Leaps leaps) : race_(&race), leaps_(std::move(leaps)) {}

  [[nodiscard, gnu::flatten]] bool allow(const Position& position,
                                         const Means& means) const override {
    return means.spare >= 0 && Survey(leaps_, Set::of(position.occupied()))
                                   .serves(men_in(position) - leaps_.goal(), means);
  }

  [[nodiscard]] bool is_goal_cut_off() const override {
    const Set men = men_in(race_->start());
    bool is_cut_off = false;
    leaps_.goal().for_each([&](int slot) {
      Set region = Set::single(slot);
      for (Set front = region; front.any(); region |= front)
        front = (leaps_.steps(front) | leaps_.hops(front)) - region;
      is_cut_off |= (region & men).count() < (region & leaps_.goal()).count();
    });
    return is_cut_off;
  }

 private:
  using Set = typename Leaps::Set;

  [[nodiscard]] Set men_in(const Position& position) const {
    Set men{};
    for (const Cell cell : position.army(race_->winner())) men |= leaps_.only(cell);
    return men;
  }

  const Race* race_;
  Leaps leaps_;
};

}  // namespace

std::unique_ptr<const Ladders> Ladders::of(const Race& race) {
  return with_leaps(race, [&]<class Leaps>(Leaps leaps) -> std::unique_ptr<const Ladders> {
    return std::make_unique<PlaneLadders<Leaps>>(race, std::move(leaps));
  });
}

}  // namespace pegstar::star
