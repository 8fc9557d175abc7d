#pragma once

#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "budget/control.hpp"

namespace pegstar::budget {

/// A fixed array of zeros, charged to the budget. Unlike a vector, a huge one touches no page
/// until it is used.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(std::size_t size, MemoryMeter* meter) : meter_(meter), size_(size) {
    if (size > std::numeric_limits<std::size_t>::max() / sizeof(T)) {
      throw LimitReached(Limit::memory);
    }
    data_ = static_cast<T*>(meter->allocate(bytes(), cache_line));
    if (bytes() < MemoryMeter::mapped_size) std::memset(static_cast<void*>(data_), 0, bytes());
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (data_ != nullptr) meter_->deallocate(data_, bytes(), cache_line);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }

 private:
  static constexpr std::size_t cache_line = 64;

  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
  void swap(Buffer& other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  MemoryMeter* meter_ = nullptr;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace pegstar::budget
