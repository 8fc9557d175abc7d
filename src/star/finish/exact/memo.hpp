// What is known of the moves that positions need. Keys are whole, so there is no false hit. An
// entry may be pushed out by another, which only costs the time to find it again.
#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "budget/buffer.hpp"
#include "numeric/prefetch.hpp"
#include "star/finish/bounds/race.hpp"

namespace pegstar::star {

/// A bit for each cell, for each army that moves; and a tag for all else.
struct MemoKey {
  /// Four armies on the largest Halma board.
  static constexpr int most_words = 4 * ((no_cell + 63) / 64);

  MemoKey() = default;
  /// The men of a state.
  MemoKey(const Race& race, const Position& position);

  /// An end of the ply may be `no_cell`. No branch asks, since it would be mispredicted.
  void move(int army, Ply ply) {
    hash = hash_after(army, ply);
    for (const Cell cell : {ply.from, ply.to}) {
      const std::size_t bit = bit_for(army, cell);
      words[bit / 64] ^= std::uint64_t{cell != no_cell} << bit % 64;
    }
  }
  [[nodiscard]] std::uint64_t hash_after(int army, Ply ply) const {
    const auto hash_of = [&](Cell cell) {
      return bit_hashes[bit_for(army, cell)] * std::uint64_t{cell != no_cell};
    };
    return hash ^ hash_of(ply.from) ^ hash_of(ply.to);
  }
  [[nodiscard]] std::size_t bit_for(int army, Cell cell) const {
    return army * words_an_army * 64 + cell * int{cell != no_cell};
  }

  static const std::array<std::uint64_t, std::size_t{most_words} * 64> bit_hashes;

  std::array<std::uint64_t, most_words> words{};
  std::uint64_t hash = 0;  ///< The exclusive or of those of the bits that are set.
  int words_an_army = 0;
  int size = 0;
  std::uint32_t tag = 0;  ///< Below 2^25 for the men outside the goal alone.
};

/// All of a state but its men. It is at least 2^25.
std::uint32_t tag_of(const Race& race, const RaceState& state);

class Memo {
 public:
  static constexpr int most_moves = 0xffff;

  struct Known {
    int too_few = 0;
    int enough = most_moves;
  };

  Memo(int key_words, budget::Control& control);

  /// These three may be called by all of the control's threads at once. While one learns, another
  /// may find nothing.
  [[nodiscard]] Known find(const MemoKey& key) const;
  void learn(const MemoKey& key, Known known);
  void prefetch(std::uint64_t hash, std::uint32_t tag) const {
    const std::size_t bucket = bucket_of(hash, tag);
    numeric::prefetch(&words_[first_word(bucket)]);
    numeric::prefetch(&words_[first_word(bucket) + 2 * stride_]);
  }

  /// Grows to hold so many entries, as far as the memory allows.
  void reserve(std::uint64_t entries, budget::Control& control);
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  static constexpr std::size_t bucket_size = 4;
  class Lock;

  [[nodiscard]] std::size_t bucket_of(std::uint64_t hash, std::uint32_t tag) const {
    return (hash ^ (tag * 0x9e3779b97f4a7c15 >> 32)) & (buckets_ - 1);
  }
  [[nodiscard]] std::size_t first_word(std::size_t bucket) const {
    return bucket * bucket_size * stride_;
  }
  [[nodiscard]] std::uint64_t read(std::size_t word) const {
    return std::atomic_ref(words_[word]).load(std::memory_order_acquire);
  }
  void write(std::size_t word, std::uint64_t value) {
    std::atomic_ref(words_[word]).store(value, std::memory_order_release);
  }
  [[nodiscard]] bool holds(std::size_t entry, const MemoKey& key) const;
  [[nodiscard]] Known find_in(std::size_t bucket, const MemoKey& key) const;

  std::size_t stride_;  ///< An entry is a word for its tag and numbers, and then the key's words.
  std::size_t buckets_ = 256;
  mutable budget::Buffer<std::uint64_t> words_;
  /// Each is for many buckets, and odd while one of them is written. None for one thread.
  std::vector<std::atomic<std::uint64_t>> versions_;
  /// In a cache line of its own, or each new entry would delay all readers of the members above.
  alignas(64) std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace pegstar::star
