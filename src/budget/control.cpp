#include "budget/control.hpp"

#include <sys/mman.h>

#include <thread>

#include "budget/reserve.hpp"
#include "pegstar/cluster.hpp"
#include "system/host.hpp"
#include "system/machine.hpp"

namespace pegstar::budget {
namespace {

unsigned ranks_on_machine(const Budget& budget) {
  return budget.cluster == nullptr ? 1 : budget.cluster->ranks_on_machine();
}

/// A launcher may or may not have bound each rank to its own cores.
unsigned default_threads(const Budget& budget) {
  const unsigned cores = system::available_cores();
  if (budget.cluster == nullptr) return cores;
  return std::clamp(std::thread::hardware_concurrency() / ranks_on_machine(budget), 1U, cores);
}

std::uint64_t memory_of(const Budget& budget) {
  return budget.memory != 0 ? budget.memory
                            : system::available_memory() / 2 / ranks_on_machine(budget);
}

/// Null if the system has none.
void* fresh_pages(std::size_t bytes) {
  constexpr std::size_t huge_page = MemoryMeter::huge_page;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS;
  std::size_t length = bytes;
#ifdef __linux__
  // Small pages come cheaper together. One that is read before it is written would even fault
  // twice, and interrupt every other thread the second time.
  if (bytes < huge_page) flags |= MAP_POPULATE;
  // Linux starts a block on a huge page only if its length is a whole number of them.
  if (bytes > huge_page) length += -bytes % huge_page;
#endif
  void* block = mmap(nullptr, length, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (block == MAP_FAILED) return nullptr;
#ifdef __linux__
  if (length > bytes) mremap(block, length, bytes, 0);
  // Large tables are probed at random, so small pages would miss the TLB on most probes.
  madvise(block, bytes, MADV_HUGEPAGE);
#endif
  return block;
}

}  // namespace

void MemoryMeter::charge(std::uint64_t bytes) {
  std::uint64_t used = used_;
  do {
    if (bytes > cap_ - used) throw LimitReached(Limit::memory);
  } while (!used_.compare_exchange_weak(used, used + bytes));
}

void* MemoryMeter::do_allocate(std::size_t bytes, std::size_t alignment) {
  charge(bytes);
  trim_heap();
  void* block = bytes < mapped_size
                    ? ::operator new(bytes, std::align_val_t{alignment}, std::nothrow)
                    : fresh_pages(bytes);
  if (block == nullptr) {
    refund(bytes);
    throw LimitReached(Limit::memory);
  }
  return block;
}

void MemoryMeter::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  if (bytes < mapped_size) {
    ::operator delete(block, std::align_val_t{alignment});
    freed_in_heap_ += bytes;
  } else {
    munmap(block, bytes);
  }
  refund(bytes);
}

// Small blocks stay resident once freed, and only their own thread's heap uses them again. Fresh
// pages on top of them could pass the cap.
void MemoryMeter::trim_heap() {
  constexpr std::uint64_t least_worth_trimming = std::uint64_t{1} << 19;
  if (freed_in_heap_ <= std::max(spare(), least_worth_trimming)) return;
  freed_in_heap_ = 0;
  system::release_freed_memory();
}

void Charge::set(std::uint64_t bytes) {
  if (bytes > bytes_) {
    meter_->charge(bytes - bytes_);
  } else {
    meter_->refund(bytes_ - bytes);
  }
  bytes_ = bytes;
}

Control::Control(const Budget& budget, double default_seconds)
    : budget_(budget),
      threads_(budget.threads != 0 ? budget.threads : default_threads(budget)),
      time_limit_(budget.seconds.value_or(default_seconds)),
      meter_(without_reserve(memory_of(budget), threads_)) {}

Control::Control(Control& parent, unsigned threads, double seconds)
    : parent_(&parent),
      budget_(parent.budget_),
      threads_(threads),
      time_limit_(seconds),
      meter_(0) {}

double Control::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Limit Control::due() const {
  if (parent_ != nullptr) {
    if (const Limit limit = parent_->due(); limit != Limit::none) return limit;
  }
  system::attend_to_host();
  if (stopped_ || (budget_.cancel != nullptr && *budget_.cancel)) return Limit::interrupt;
  return time_limit_ != no_time_limit && seconds() >= time_limit_ ? Limit::time : Limit::none;
}

void Control::check() const {
  if (const Limit limit = due(); limit != Limit::none) throw LimitReached(limit);
}

void Control::publish(const std::string& text, bool milestone, const std::vector<Move>& moves) {
  if (!budget_.on_progress) return;
  if (parent_ != nullptr) return parent_->publish(text, milestone, moves);
  constexpr double report_interval = 0.2;
  const std::scoped_lock lock(report_mutex_);
  const double now = seconds();
  if (!milestone && now - last_report_ < report_interval) return;
  last_report_ = now;
  budget_.on_progress({text, now, meter_.used(), milestone, moves, disk_});
}

}  // namespace pegstar::budget
