#include "star/finish/learning/inquiry.hpp"

#include "budget/parallel.hpp"
#include "star/finish/bounds/counting.hpp"
#include "star/finish/learning/chooser.hpp"
#include "star/finish/learning/encoding.hpp"

namespace pegstar::star {
namespace {

constexpr int contradictions_a_round = 200;
/// So much of the solver's work takes as long as a position of the depth-first search.
constexpr std::uint64_t work_a_position = 4;
/// Each must hear all the others, so more would mostly listen.
constexpr std::size_t most_searchers = 16;

/// One thread's search from one start.
template <class Set>
class Searcher {
 public:
  using News = std::vector<learning::Learnt<Set>>;

  /// For the facts and rules, as against the clauses.
  static std::uint64_t fixed_bytes(int length) { return std::uint64_t{400} * Set::slots * length; }

  /// It forgets clauses to keep to `most_bytes`.
  Searcher(const Race& race, const RaceState& start, int length, std::uint64_t most_bytes,
           budget::MemoryMeter* memory)
      : first_(start.standing.to_move),
        charge_(memory),
        fixed_bytes_(fixed_bytes(length)),
        room_for_clauses_(std::max(most_bytes, 3 * fixed_bytes_) - fixed_bytes_),
        grid_(race.board()) {
    charge_.set(fixed_bytes_);
    learning::Encoding<Set>(race, grid_, solver_).require_win(start, length);
    chooser_.emplace(race, start, grid_, solver_);
  }

  learning::Solver<Set>& solver() { return solver_; }

  learning::Verdict search(std::uint64_t salt, bool is_guided, const budget::Control& control) {
    solver_.shrink_to(room_for_clauses_);
    charge_.set(fixed_bytes_ + solver_.bytes());
    chooser_->shuffle(salt, is_guided);
    return solver_.search(contradictions_a_round, *chooser_, control);
  }

  /// After `Verdict::found`.
  Variation game() {
    const auto cell = [&](learning::Fact end) {
      return grid_.cell_in(solver_.known().possible(end).first());
    };
    Variation game{first_, {}};
    for (const learning::MoveRule<Set>& move : solver_.moves())
      game.plies.push_back({cell(move.facts().from), cell(move.facts().to)});
    return game;
  }

 private:
  int first_;
  budget::Charge charge_;
  std::uint64_t fixed_bytes_;
  std::uint64_t room_for_clauses_;
  learning::Grid<Set> grid_;
  learning::Solver<Set> solver_;
  std::optional<learning::Chooser<Set>> chooser_;
};

template <class Set>
class InquiryIn final : public Inquiry {
 public:
  InquiryIn(const Race& race, int length, std::uint64_t seed)
      : race_(&race), length_(length), random_(seed, length) {
    for (const RaceState& start : race.starts()) {
      if (usable_moves(race, start, length) == length) starts_.push_back(&start);
    }
  }

  Attempt advance(budget::Control& control) override {
    if (starts_.empty()) return {true};
    if (searchers_.empty()) share_out(control);
    // Most questions are settled in the first round, which one thread makes alone.
    const std::size_t count = searchers_.empty() ? 1 : team_;
    searchers_.resize(count);
    const std::vector<News> heard = std::exchange(news_, std::vector<News>(count));
    std::vector<learning::Verdict> verdicts(count);
    const std::uint64_t salt = random_.next();
    const std::uint64_t work_before = work();
    budget::parallel_for(control, count, [&](unsigned, std::size_t index) {
      std::unique_ptr<Searcher<Set>>& it = searchers_[index];
      if (!it) {
        it = std::make_unique<Searcher<Set>>(*race_, *starts_.back(), length_, bytes_each_,
                                             control.memory());
      }
      for (std::size_t other = 0; other < heard.size(); ++other) {
        if (other != index) it->solver().hear(heard[other]);
      }
      verdicts[index] = it->search(numeric::mix(salt + index), index == 0, control);
      news_[index] = it->solver().take_news();
    });

    const std::uint64_t effort = (work() - work_before) / work_a_position;
    const auto finder = std::ranges::find(verdicts, learning::Verdict::found);
    if (finder != verdicts.end())
      return {true, searchers_[finder - verdicts.begin()]->game(), effort};
    if (std::ranges::count(verdicts, learning::Verdict::refuted) > 0) {
      starts_.pop_back();
      searchers_.clear();
      news_.clear();
    }
    return {starts_.empty(), std::nullopt, effort};
  }

 private:
  using News = typename Searcher<Set>::News;

  /// Half of the memory stays for the other searches. Each searcher holds the clauses of all, so
  /// where it is short, a few that remember do better than many that forget.
  void share_out(budget::Control& control) {
    const std::uint64_t bytes = control.memory()->spare() / 2;
    team_ = std::clamp<std::uint64_t>(bytes / (16 * Searcher<Set>::fixed_bytes(length_)), 1,
                                      std::min<std::uint64_t>(control.threads(), most_searchers));
    bytes_each_ = bytes / team_;
  }

  [[nodiscard]] std::uint64_t work() const {
    std::uint64_t total = 0;
    for (const auto& it : searchers_) total += it ? it->solver().work() : 0;
    return total;
  }

  const Race* race_;
  int length_;
  numeric::Random random_;
  std::size_t team_ = 1;
  std::uint64_t bytes_each_ = 0;
  std::vector<const RaceState*> starts_;  ///< Not yet refuted. The last is under search.
  std::vector<std::unique_ptr<Searcher<Set>>> searchers_;
  std::vector<News> news_;  ///< Of each searcher's last round.
};

}  // namespace

std::unique_ptr<Inquiry> Inquiry::of(const Race& race, int length, std::uint64_t seed) {
  using Narrow = PlaneSet<NarrowPlane>;
  // A pass needs a slot too.
  if (race.board().is_wide() || race.board().cell_count() == Narrow::slots)
    return std::make_unique<InquiryIn<PlaneSet<WidePlane>>>(race, length, seed);
  return std::make_unique<InquiryIn<Narrow>>(race, length, seed);
}

}  // namespace pegstar::star
