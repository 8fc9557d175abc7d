// A key with its count, as the words that sorted layers hold:
//
//   | head | tail ... | count ... |
//
// Heads are spread evenly over 64 bits, so equal ranges of them make equal shares for ranks, passes
// and threads, whatever the keys. A key of under 64 bits is scrambled one to one into the top of
// its head and has no tail. A longer key is the tail, and the head is its hash. Keys are always
// compared in full. A head's lowest bit is set, which leaves 0 to mark an empty slot.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>

#include "numeric/random.hpp"

namespace pegstar::store {

using Word = std::uint64_t;
/// A number, lowest word first.
using Limbs = std::span<const Word>;

/// Cuts the heads into `shares` equal ranges, and says which holds `head`. The place within that
/// range, again out of 2^64, is `head * shares`.
inline std::size_t share_of(Word head, std::size_t shares) {
  return static_cast<std::size_t>(__uint128_t{head} * shares >> 64);
}

struct EntryLayout {
  int key_bits = 0;
  int key_words = 1;  ///< As the caller holds a key.
  int limbs = 0;      ///< 0: no count.

  [[nodiscard]] bool has_tail() const { return key_bits >= 64; }
  [[nodiscard]] int count_offset() const { return has_tail() ? 1 + key_words : 1; }
  [[nodiscard]] int words() const { return count_offset() + limbs; }
  /// The low bits of a head that say nothing.
  [[nodiscard]] int padding() const { return has_tail() ? 1 : 64 - key_bits; }
  [[nodiscard]] Limbs count_of(const Word* entry) const {
    return {entry + count_offset(), static_cast<std::size_t>(limbs)};
  }

  [[nodiscard]] Word head_of(const Word* key) const {
    if (!has_tail()) return fold((key[0] << padding()) * multiplier) * multiplier | 1;
    Word hash = 0;
    for (int i = 0; i < key_words; ++i) hash = numeric::mix(hash ^ key[i]);
    return hash | 1;
  }

  void set_key(Word* entry, const Word* key) const {
    entry[0] = head_of(key);
    if (has_tail()) std::copy_n(key, key_words, entry + 1);
  }

  void get_key(const Word* entry, Word* key) const {
    if (has_tail()) {
      std::copy_n(entry + 1, key_words, key);
    } else {
      key[0] = fold((entry[0] ^ 1) * inverse) * inverse >> padding();
    }
  }

  [[nodiscard]] bool same_key(const Word* left, const Word* right) const {
    return left[0] == right[0] &&
           (!has_tail() || std::equal(left + 1, left + count_offset(), right + 1));
  }

  [[nodiscard]] bool precedes(const Word* left, const Word* right) const {
    if (left[0] != right[0] || !has_tail()) return left[0] < right[0];
    return std::lexicographical_compare(left + 1, left + count_offset(), right + 1,
                                        right + count_offset());
  }

  void copy(const Word* from, Word* to) const {
    for (int i = 0; i < words(); ++i) to[i] = from[i];
  }

  /// The limbs must be enough for the sum.
  void add_count(const Word* from, Word* to) const {
    __uint128_t sum = 0;
    for (int i = count_offset(); i < words(); ++i, sum >>= 64) {
      sum += __uint128_t{from[i]} + to[i];
      to[i] = static_cast<Word>(sum);
    }
  }

  /// Calls `work(layout)` with a copy whose sizes the compiler knows, if it is a common one.
  template <class Work>
  [[gnu::flatten]] void unrolled(Work&& work) const {
    const int bits = key_bits & 63;
    if (!has_tail() && limbs == 0) return work(EntryLayout{bits, 1, 0});
    if (!has_tail() && limbs == 1) return work(EntryLayout{bits, 1, 1});
    if (!has_tail() && limbs == 2) return work(EntryLayout{bits, 1, 2});
    work(EntryLayout{*this});
  }

 private:
  static constexpr Word multiplier = 0x9e3779b97f4a7c15;
  static constexpr Word inverse = 0xf1de83e19937733d;
  static_assert(multiplier * inverse == 1);

  /// XORs the top half of a key's bits into the bottom half. It is its own inverse.
  [[nodiscard]] Word fold(Word head) const {
    return head ^ ((head >> ((key_bits + 1) / 2)) & (~Word{0} << padding()));
  }
};

}  // namespace pegstar::store
