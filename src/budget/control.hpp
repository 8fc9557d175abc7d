// Keeps a search to its budget. Searches poll `check()` and allocate through `memory()`; both
// throw LimitReached, so a search that was cut short can never be mistaken for a finished one.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <limits>
#include <memory_resource>
#include <mutex>
#include <new>
#include <optional>
#include <string>

#include "budget/crew.hpp"
#include "pegstar/budget.hpp"

namespace pegstar::budget {

inline constexpr double no_time_limit = std::numeric_limits<double>::infinity();

class LimitReached : public std::exception {
 public:
  explicit LimitReached(Limit limit) : limit_(limit) {}
  [[nodiscard]] Limit limit() const { return limit_; }
  [[nodiscard]] const char* what() const noexcept override { return "a limit was reached"; }

 private:
  Limit limit_;
};

/// Counts bytes against a cap.
class MemoryMeter : public std::pmr::memory_resource {
 public:
  /// Blocks of this size or more are fresh pages: zero, and returned when freed.
  static constexpr std::size_t mapped_size = std::size_t{1} << 17;
  /// From this size on, no page of a block is touched until it is used.
  static constexpr std::size_t huge_page = std::size_t{1} << 21;

  explicit MemoryMeter(std::uint64_t cap) : cap_(cap) {}

  /// Accounts for memory that a library allocates by itself.
  void charge(std::uint64_t bytes);
  void refund(std::uint64_t bytes) { used_ -= bytes; }
  [[nodiscard]] std::uint64_t used() const { return used_; }
  [[nodiscard]] std::uint64_t spare() const { return cap_ - std::min(cap_, used()); }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
  void trim_heap();

  std::uint64_t cap_;
  std::atomic<std::uint64_t> used_ = 0;
  std::atomic<std::uint64_t> freed_in_heap_ = 0;  ///< Since the heap last gave pages back.
};

/// A charge for memory that is not allocated through the meter, refunded with its owner.
class Charge {
 public:
  explicit Charge(MemoryMeter* meter) : meter_(meter) {}
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  Charge(Charge&&) = delete;
  Charge& operator=(Charge&&) = delete;
  ~Charge() { meter_->refund(bytes_); }

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  void set(std::uint64_t bytes);

 private:
  MemoryMeter* meter_;
  std::uint64_t bytes_ = 0;
};

class Control {
 public:
  explicit Control(const Budget& budget, double default_seconds = no_time_limit);
  /// A share of `parent`'s budget, which also ends after `seconds` or on `stop()`.
  Control(Control& parent, unsigned threads, double seconds = no_time_limit);

  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] std::uint64_t seed() const { return budget_.seed; }
  [[nodiscard]] double seconds() const;
  [[nodiscard]] MemoryMeter* memory() { return parent_ != nullptr ? parent_->memory() : &meter_; }
  /// The bytes that this rank has in the work directory.
  std::atomic<std::uint64_t>& disk() { return parent_ != nullptr ? parent_->disk() : disk_; }
  /// The nodes that the beams and the digit searches have expanded. On one thread it is the same in
  /// every run, so it shows whether a change to the code altered a search.
  std::atomic<std::uint64_t>& nodes() { return parent_ != nullptr ? parent_->nodes() : nodes_; }
  Crew& crew() { return parent_ != nullptr ? parent_->crew() : crew_; }
  [[nodiscard]] Cluster* cluster() const { return budget_.cluster; }

  /// The reason to stop now, if there is one.
  [[nodiscard]] Limit due() const;
  void check() const;
  void stop() { stopped_ = true; }

  /// Passing news; dropped if it comes too fast to read.
  void report(const std::string& activity) { publish(activity, false, {}); }
  void announce(const std::string& milestone, const std::vector<Move>& moves = {}) {
    publish(milestone, true, moves);
  }

  [[nodiscard]] Run run(Limit limit) const { return {seed(), threads_, seconds(), limit}; }

 private:
  void publish(const std::string& text, bool milestone, const std::vector<Move>& moves);

  Control* parent_ = nullptr;
  Budget budget_;
  unsigned threads_;
  double time_limit_;
  MemoryMeter meter_;
  std::atomic<std::uint64_t> disk_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<bool> stopped_ = false;
  std::mutex report_mutex_;
  double last_report_ = 0;
  Crew crew_;
};

/// Runs `work`, and returns the limit that cut it short, if any.
template <class Work>
Limit until_limit(Work&& work) {
  try {
    work();
    return Limit::none;
  } catch (const LimitReached& reached) {
    return reached.limit();
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  }
}

/// Returns what `stage` does, or nothing if it ran out of memory, which leaves other stages free to
/// go on. Any other limit passes through.
template <class Stage>
auto if_it_fits(Stage&& stage) {
  std::optional<decltype(stage())> result;
  const Limit limit = until_limit([&] { result = stage(); });
  if (limit != Limit::none && limit != Limit::memory) throw LimitReached(limit);
  return result;
}

}  // namespace pegstar::budget
