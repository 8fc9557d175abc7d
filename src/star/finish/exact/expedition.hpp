// What the threads of one depth-first search share, and how each keeps to its effort.
#pragma once

#include <algorithm>
#include <atomic>

#include "numeric/random.hpp"
#include "star/finish/exact/memo.hpp"
#include "star/finish/exact/tables.hpp"

namespace pegstar::star {

struct Expedition {
  const Race* race;
  const Tables* tables;
  Memo* memo;
  budget::Control* control;
  std::uint64_t effort;
  std::atomic<std::uint64_t> spent = 0;
  std::atomic<bool> is_settled = false;
};

/// Ends one thread's dive: the effort is spent, or another thread has the answer.
struct CutOff {};

/// One thread's part in an expedition.
class Scout {
 public:
  Scout(Expedition& shared, std::size_t thread)
      : shared_(&shared), thread_(thread), random_(shared.control->seed(), thread) {
    const Board& board = shared.race->board();
    const Army& army = shared.race->army();
    for (int cell = 0; cell < board.cell_count(); ++cell)
      to_go_[cell] = board.distance(cell, army.goal[0]);
    to_go_[no_cell] = to_go_[army.goal.back()] - 1;
  }

  [[nodiscard]] const Expedition& shared() const { return *shared_; }

  [[nodiscard]] bool is_first() const { return thread_ == 0; }

  void count_position() {
    constexpr std::uint64_t batch = 256;
    if (++visited_ % batch != 0) return;
    shared_->control->check();
    shared_->spent += batch;
    if (shared_->spent > shared_->effort || shared_->is_settled) throw CutOff{};
  }

  /// The first thread tries the winner's forward moves first, and the others start anywhere.
  void order(std::span<Ply> plies, bool are_winners) {
    if (plies.empty()) return;
    if (!is_first()) {
      const auto first = static_cast<std::ptrdiff_t>(random_.below(plies.size()));
      std::ranges::rotate(plies, plies.begin() + first);
    } else if (are_winners) {
      std::ranges::partition(plies, [&](Ply ply) { return to_go_[ply.to] < to_go_[ply.from]; });
    }
  }

 private:
  Expedition* shared_;
  std::size_t thread_;
  numeric::Random random_;
  PerCell<int> to_go_{};
  std::uint64_t visited_ = 0;
};

}  // namespace pegstar::star
