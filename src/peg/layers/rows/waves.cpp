#include "peg/layers/rows/waves.hpp"

#include <fmt/format.h>

#include <condition_variable>

#include "budget/parallel.hpp"

namespace pegstar::peg::rows {
namespace {

/// Counts the chunks that have ended. A wave can take less time than it does to start or wake a
/// thread, so the same threads serve a whole pass, and sleep only after a long wait.
class Progress {
 public:
  /// Returns false if the pass was given up instead.
  bool wait_for(std::size_t chunks) {
    constexpr auto longest_spin = std::chrono::microseconds(200);
    const auto is_over = [&] { return ended_ >= chunks || is_given_up_; };
    const auto begun = std::chrono::steady_clock::now();
    while (!is_over() && std::chrono::steady_clock::now() - begun < longest_spin) {
    }
    if (!is_over()) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, is_over);
    }
    return !is_given_up_;
  }
  [[nodiscard]] bool is_given_up() const { return is_given_up_; }
  /// Returns the number that have ended.
  std::size_t end(std::size_t chunks) { return ended_ += chunks; }
  void give_up() {
    is_given_up_ = true;
    wake();
  }
  void wake() {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
  }

 private:
  std::atomic<std::size_t> ended_ = 0;
  std::atomic<bool> is_given_up_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
};

/// Consecutive chunks of a wave. Their owner takes them from the front, and a thread that has no
/// others left from the back. So each keeps to much the same cores in every wave, and finds most of
/// their neighbours in its own cache.
class Share {
 public:
  void assign(std::uint32_t first, std::uint32_t end) { left_ = {first, end}; }

  std::optional<std::uint32_t> take(bool is_owner) {
    Range left = left_;
    while (left.first < left.end) {
      const Range rest =
          is_owner ? Range{left.first + 1, left.end} : Range{left.first, left.end - 1};
      if (left_.compare_exchange_weak(left, rest)) return is_owner ? left.first : rest.end;
    }
    return std::nullopt;
  }

 private:
  struct alignas(std::uint64_t) Range {
    std::uint32_t first;
    std::uint32_t end;
  };
  std::atomic<Range> left_{};
};

}  // namespace

void Waves::run(const char* activity, const Task& task, const Interlude& interlude,
                int most_waves) {
  const int first = steps_done_;
  const int waves = std::min(most_waves, count() - first);
  const std::size_t threads = control_->threads();
  std::vector<Share> shares(threads * waves);
  std::vector<std::size_t> chunks_before{0};
  for (int step = 0; step < waves; ++step) {
    const auto [start, end] = places_->chunks_of(wave_at(first + step));
    const std::size_t size = end - start;
    chunks_before.push_back(chunks_before.back() + size);
    for (std::size_t i = 0; i < threads; ++i) {
      shares[i * waves + step].assign(start + size * i / threads, start + size * (i + 1) / threads);
    }
  }
  Progress progress;
  const auto work = [&](unsigned worker, std::size_t own) {
    for (int step = 0; step < waves && progress.wait_for(chunks_before[step]); ++step) {
      std::size_t ended = 0;
      for (std::size_t i = 0; i < threads; ++i) {
        Share& share = shares[(own + i) % threads * waves + step];
        for (std::optional<std::uint32_t> chunk; (chunk = share.take(i == 0)); ++ended) {
          if (progress.is_given_up()) return;
          control_->check();
          task(worker, *chunk, first + step);
        }
      }
      if (ended > 0 && progress.end(ended) == chunks_before[step + 1]) {
        progress.wake();
        control_->report(fmt::format("{}: wave {} of {}", activity, first + step + 1, count()));
      }
      if (interlude && threads > 1) interlude(worker, first + step);
    }
  };
  try {
    budget::parallel_for(*control_, threads, [&](unsigned worker, std::size_t own) {
      try {
        work(worker, own);
      } catch (...) {
        progress.give_up();
        throw;
      }
    });
  } catch (...) {
    steps_done_ +=
        std::ranges::upper_bound(chunks_before, progress.end(0)) - chunks_before.begin() - 1;
    throw;
  }
  steps_done_ += waves;
}

}  // namespace pegstar::peg::rows
