// Shares the chunks of rows among threads, one wave after another.
#pragma once

#include <functional>

#include "peg/layers/places/places.hpp"

namespace pegstar::peg::rows {

/// One pass over the chunks: forward from the heaviest wave, or backward from the lightest.
class Waves {
 public:
  /// `step` counts the waves in the order of the pass.
  using Task = std::function<void(unsigned worker, std::size_t chunk, int step)>;
  /// What each of several threads does after its part of a step. The others do not wait for it.
  using Interlude = std::function<void(unsigned worker, int step)>;

  Waves(const Places& places, Direction direction, budget::Control& control)
      : places_(&places), direction_(direction), control_(&control) {}

  /// Goes on for up to so many waves. No chunk begins before all those of earlier ones have ended.
  void run(const char* activity, const Task& task, const Interlude& interlude = {},
           int most_waves = std::numeric_limits<int>::max());
  [[nodiscard]] Direction direction() const { return direction_; }
  [[nodiscard]] int count() const { return places_->wave_count(); }
  [[nodiscard]] int wave_at(int step) const {
    return direction_ == Direction::forward ? step : count() - 1 - step;
  }
  /// How many waves have ended, also after a limit.
  [[nodiscard]] int steps_done() const { return steps_done_; }

 private:
  const Places* places_;
  Direction direction_;
  budget::Control* control_;
  int steps_done_ = 0;
};

}  // namespace pegstar::peg::rows
