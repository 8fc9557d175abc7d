#include "star/finish/exact/memo.hpp"

#include <algorithm>
#include <thread>

#include "numeric/random.hpp"

namespace pegstar::star {
namespace {

constexpr std::size_t version_count = 1 << 10;

/// An entry's first word. That of an empty entry, and no other, is 0.
std::uint64_t packed(std::uint32_t tag, Memo::Known known) {
  return std::uint64_t{tag} << 32 | static_cast<std::uint64_t>(known.too_few) << 16 |
         static_cast<std::uint64_t>(Memo::most_moves - known.enough);
}

Memo::Known known_in(std::uint64_t word) {
  return {static_cast<int>(word >> 16 & Memo::most_moves),
          static_cast<int>(~word & Memo::most_moves)};
}

}  // namespace

constinit const decltype(MemoKey::bit_hashes) MemoKey::bit_hashes = [] {
  std::array<std::uint64_t, bit_hashes.size()> all{};
  for (std::size_t bit = 0; bit < all.size(); ++bit) all[bit] = numeric::mix(bit + 1);
  return all;
}();

MemoKey::MemoKey(const Race& race, const Position& position)
    : words_an_army((race.board().cell_count() + 63) / 64),
      size(words_an_army * (race.is_alone() ? 1 : race.board().players())) {
  for (const Cell cell : position.men()) {
    if (!race.is_wall(cell)) move(race.is_alone() ? 0 : position.owner(cell), {no_cell, cell});
  }
}

// Of the places, an open race depends only on who is home: if anyone is, with helpers, the winner
// was first.
std::uint32_t tag_of(const Race& race, const RaceState& state) {
  return static_cast<std::uint32_t>(1 + race.winner()) << 25 |
         static_cast<std::uint32_t>(state.standing.to_move) << 22 |
         std::uint32_t{state.standing.home} << 16 | std::uint32_t{state.progress.left} << 8 |
         state.progress.filled;
}

/// For a writer.
class Memo::Lock {
 public:
  Lock(Memo& memo, std::size_t bucket)
      : version_(memo.versions_.empty() ? nullptr : &memo.versions_[bucket % version_count]) {
    while (version_ != nullptr && (version_->fetch_or(1, std::memory_order_acquire) & 1) != 0)
      std::this_thread::yield();
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    if (version_ != nullptr) version_->fetch_add(1, std::memory_order_release);
  }

 private:
  std::atomic<std::uint64_t>* version_;
};

Memo::Memo(int key_words, budget::Control& control)
    : stride_(key_words + 1),
      words_(first_word(buckets_), control.memory()),
      versions_(control.threads() > 1 ? version_count : 0) {}

inline bool Memo::holds(std::size_t entry, const MemoKey& key) const {
  std::uint64_t difference = (read(entry) >> 32) ^ key.tag;
  const auto matches = [&](int size) {
    for (int i = 0; i < size; ++i) difference |= read(entry + 1 + i) ^ key.words[i];
    return difference == 0;
  };
  // The commonest size, as a constant, needs no loop.
  return key.size == 2 ? matches(2) : matches(key.size);
}

inline Memo::Known Memo::find_in(std::size_t bucket, const MemoKey& key) const {
  for (std::size_t entry = first_word(bucket); entry < first_word(bucket + 1); entry += stride_) {
    if (read(entry) == 0) break;
    if (holds(entry, key)) return known_in(read(entry));
  }
  return {};
}

// A reader takes no lock, so that it writes nothing that another core holds. If it has read any of
// a writer's words it sees that writer's version too, and so never trusts a torn entry.
Memo::Known Memo::find(const MemoKey& key) const {
  const std::size_t bucket = bucket_of(key.hash, key.tag);
  if (versions_.empty()) return find_in(bucket, key);
  const std::atomic<std::uint64_t>& version = versions_[bucket % version_count];
  const std::uint64_t before = version.load(std::memory_order_acquire);
  const Known known = find_in(bucket, key);
  return before % 2 == 0 && version.load(std::memory_order_relaxed) == before ? known : Known{};
}

// A full bucket gives up the entry that saves the least work.
void Memo::learn(const MemoKey& key, Known known) {
  const std::size_t bucket = bucket_of(key.hash, key.tag);
  const Lock lock(*this, bucket);
  std::size_t least = first_word(bucket);
  for (std::size_t entry = least; entry < first_word(bucket + 1); entry += stride_) {
    if (words_[entry] == 0) {
      least = entry;
      size_.fetch_add(1, std::memory_order_relaxed);
      break;
    }
    if (holds(entry, key)) {
      const Known old = known_in(words_[entry]);
      write(entry, packed(key.tag, {std::max(old.too_few, known.too_few),
                                    std::min(old.enough, known.enough)}));
      return;
    }
    if (known_in(words_[entry]).too_few < known_in(words_[least]).too_few) least = entry;
  }
  write(least, packed(key.tag, known));
  for (int i = 0; i < key.size; ++i) write(least + 1 + i, key.words[i]);
}

void Memo::reserve(std::uint64_t entries, budget::Control& control) {
  // Half of the spare memory is left to the searches that run beside this one.
  std::size_t buckets = buckets_;
  while (buckets * bucket_size < 2 * entries &&
         first_word(2 * buckets) * sizeof(std::uint64_t) <= control.memory()->spare() / 2)
    buckets *= 2;
  if (buckets == buckets_) return;
  const budget::Buffer<std::uint64_t> old =
      std::exchange(words_, budget::Buffer<std::uint64_t>(first_word(buckets), control.memory()));
  buckets_ = buckets;
  size_ = 0;
  MemoKey key;
  key.size = static_cast<int>(stride_) - 1;
  for (std::size_t entry = 0, count = 0; entry < old.size(); entry += stride_) {
    if (++count % (1 << 16) == 0) control.check();
    if (old[entry] == 0) continue;
    key.tag = static_cast<std::uint32_t>(old[entry] >> 32);
    std::copy_n(&old[entry + 1], key.size, key.words.begin());
    key.hash = 0;
    for (int word = 0; word < key.size; ++word) {
      numeric::for_each_bit(key.words[word], word * 64,
                            [&](int bit) { key.hash ^= MemoKey::bit_hashes[bit]; });
    }
    learn(key, known_in(old[entry]));
  }
}

}  // namespace pegstar::star
