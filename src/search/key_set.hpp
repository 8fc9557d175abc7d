#pragma once

#include <algorithm>
#include <cstdint>

#include "budget/buffer.hpp"
#include "numeric/prefetch.hpp"

namespace pegstar::search {

/// An open-addressed set of non-empty Bits. Whole keys are stored, so a hit is never false.
template <class Key>
class KeySet {
 public:
  static constexpr std::size_t absent = ~std::size_t{0};

  explicit KeySet(budget::Control& control) : control_(&control), slots_(16, control.memory()) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return slots_.size(); }
  /// The key in a slot, which is empty if the slot is free.
  [[nodiscard]] const Key& at(std::size_t slot) const { return slots_[slot]; }

  void prefetch(const Key& key) const { numeric::prefetch(&slots_[home(key, slots_)]); }

  /// The slot of `key`, or `absent`. Slots hold until the next insertion.
  [[nodiscard]] std::size_t find(const Key& key) const {
    const std::size_t slot = probe(key, slots_);
    return slots_[slot].any() ? slot : absent;
  }
  [[nodiscard]] bool contains(const Key& key) const { return find(key) != absent; }

  /// Returns whether `key` is new.
  bool insert(const Key& key) {
    if (size_ * 8 >= capacity() * 5) grow();
    Key& slot = slots_[probe(key, slots_)];
    if (slot.any()) return false;
    slot = key;
    ++size_;
    return true;
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::size_t slot = 0; slot < capacity(); ++slot) {
      if (slots_[slot].any()) visit(slots_[slot]);
    }
  }

 private:
  /// Salted with the capacity: copying a set in slot order into a smaller one would otherwise
  /// pile its keys into one cluster.
  static std::size_t home(const Key& key, const budget::Buffer<Key>& slots) {
    return key.hash(slots.size() * 0x9e3779b97f4a7c15) & (slots.size() - 1);
  }

  static std::size_t probe(const Key& key, const budget::Buffer<Key>& slots) {
    std::size_t slot = home(key, slots);
    while (slots[slot] != key && slots[slot].any()) slot = (slot + 1) & (slots.size() - 1);
    return slot;
  }

  void grow() {
    constexpr std::size_t slots_between_checks = 1 << 16;
    budget::Buffer<Key> larger(capacity() * 2, control_->memory());
    for (std::size_t slot = 0; slot < capacity(); ++slot) {
      if ((slot + 1) % slots_between_checks == 0) control_->check();
      if (slots_[slot].any()) larger[probe(slots_[slot], larger)] = slots_[slot];
    }
    slots_ = std::move(larger);
  }

  budget::Control* control_;
  budget::Buffer<Key> slots_;
  std::size_t size_ = 0;
};

}  // namespace pegstar::search
