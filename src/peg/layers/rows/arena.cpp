#include "peg/layers/rows/arena.hpp"

#include <bit>

namespace pegstar::peg::rows {
namespace {

std::size_t block_bytes_for(budget::Control& control) {
  constexpr std::uint64_t huge_page = budget::MemoryMeter::huge_page;
  constexpr std::uint64_t least_blocks_per_thread = 16;
  return std::bit_floor(
      std::min(huge_page, control.memory()->spare() / least_blocks_per_thread / control.threads()));
}

}  // namespace

Arena::Arena(int lifetime, budget::Control& control)
    : lifetime_(lifetime),
      meter_(control.memory()),
      block_bytes_(block_bytes_for(control)),
      current_(control) {}

std::byte* Arena::take_bytes(unsigned worker, int step, std::size_t bytes, std::size_t alignment) {
  Current& current = current_[worker];
  std::size_t first = (current.used + alignment - 1) & ~(alignment - 1);
  if (first + bytes > current.block.bytes.size()) {
    replace(current, step, bytes);
    first = 0;
  }
  current.used = first + bytes;
  current.block.last_step = step;
  return current.block.bytes.data() + first;
}

void Arena::look_ahead(unsigned worker, int step) {
  auto& [block, used, next, used_before] = current_[worker];
  const std::size_t lately = used - std::min(used, std::exchange(used_before, used));
  if (next.bytes.size() > 0 || used + 2 * lately <= block.bytes.size()) return;
  next = free_block(step, block_bytes_);
  next.bytes[0] = {};
}

void Arena::replace(Current& current, int step, std::size_t bytes) {
  // A pass that makes little should not have to clear a huge page.
  constexpr std::size_t first_block_bytes = budget::MemoryMeter::mapped_size;
  const bool is_first = current.block.bytes.size() == 0;
  if (!is_first) {
    const std::scoped_lock lock(mutex_);
    full_.push_back(std::exchange(current.block, {}));
  }
  const std::size_t usual = is_first ? std::min(first_block_bytes, block_bytes_) : block_bytes_;
  current.block = current.next.bytes.size() >= bytes ? std::exchange(current.next, {})
                                                     : free_block(step, std::max(bytes, usual));
  current.used_before = 0;
}

Arena::Block Arena::free_block(int step, std::size_t bytes) {
  {
    const std::scoped_lock lock(mutex_);
    while (!full_.empty() && step - full_.front().last_step > lifetime_) {
      Block block = std::move(full_.front());
      full_.pop_front();
      if (block.bytes.size() >= bytes) return block;
    }
  }
  return {{bytes, meter_}};
}

}  // namespace pegstar::peg::rows
