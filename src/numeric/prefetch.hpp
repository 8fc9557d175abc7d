#pragma once

namespace pegstar::numeric {

/// Starts to load the address into the cache. GCC takes a function that only calls the builtin for
/// one without effect, and may drop the calls to it; the empty statement prevents that.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace pegstar::numeric
