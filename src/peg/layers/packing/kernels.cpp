#include "peg/layers/packing/kernels.hpp"

#include <array>
#include <bit>
#include <cstring>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peg/layers/packing/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegstar::peg::packing {
namespace HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "a word's low bytes must come first");

/// By the set of a word's bytes that are kept: where each byte comes from, or 0xff for none.
template <bool Unpacks>
constexpr std::array<std::uint64_t, 256> shuffles = [] {
  std::array<std::uint64_t, 256> all{};
  for (unsigned kept = 0; kept < all.size(); ++kept) {
    all[kept] = ~std::uint64_t{0};
    for (std::uint64_t byte = 0, rank = 0; byte < 8; rank += kept >> byte++ & 1) {
      if ((kept >> byte & 1) != 0)
        all[kept] ^= Unpacks ? (rank ^ 0xff) << 8 * byte : (byte ^ 0xff) << 8 * rank;
    }
  }
  return all;
}();

HWY_INLINE std::uint64_t shuffled(std::uint64_t word, std::uint64_t origins) {
  const hn::CappedTag<std::uint64_t, 1> d;
  return hn::GetLane(hn::TableLookupBytesOr0(hn::Load(d, &word), hn::Load(d, &origins)));
}

/// A bit for each byte that is not 0.
HWY_INLINE unsigned used_bytes(std::uint64_t word) {
  constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  return ((((word & low_bits) + low_bits) | word) & ~low_bits) * 0x0002040810204081 >> 56;
}

}  // namespace

std::byte* pack(std::span<const std::uint64_t> row, std::byte* packed) {
  std::byte* next = packed + 1 + row.size();
  unsigned differences = 0;
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < row.size(); before = row[i++]) {
    const auto is_difference = std::uint64_t{hwy::PopCount(used_bytes(row[i] ^ before)) <
                                             hwy::PopCount(used_bytes(row[i]))};
    const std::uint64_t word = row[i] ^ (before & -is_difference);
    const unsigned kept = used_bytes(word);
    const std::uint64_t bytes = shuffled(word, shuffles<false>[kept]);
    std::memcpy(next, &bytes, sizeof bytes);
    next += hwy::PopCount(kept);
    packed[1 + i] = static_cast<std::byte>(kept);
    differences |= is_difference << i;
  }
  packed[0] = static_cast<std::byte>(differences);
  return next;
}

void unpack(std::span<const std::byte* const> packed, std::size_t width, std::uint64_t* words) {
  for (const std::byte* const row : packed) {
    const std::byte* next = row + 1 + width;
    auto differences = static_cast<std::uint64_t>(row[0]);
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < width; ++i, differences >>= 1) {
      const auto kept = static_cast<unsigned>(row[1 + i]);
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, next, sizeof bytes);
      next += hwy::PopCount(kept);
      *words++ = word = shuffled(bytes, shuffles<true>[kept]) ^ (word & -(differences & 1));
    }
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace pegstar::peg::packing
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegstar::peg::packing {

HWY_EXPORT(pack);
HWY_EXPORT(unpack);

std::byte* pack(std::span<const std::uint64_t> row, std::byte* packed) {
  return HWY_DYNAMIC_DISPATCH(pack)(row, packed);
}

void unpack(std::span<const std::byte* const> packed, std::size_t width, std::uint64_t* words) {
  HWY_DYNAMIC_DISPATCH(unpack)(packed, width, words);
}

}  // namespace pegstar::peg::packing
#endif
