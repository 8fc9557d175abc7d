#include "peg/layers/row_sums/endings.hpp"

namespace pegstar::peg::rows {

Endings::Endings(const RowSet& set, int last_pegs, int digit_bits)
    : set_(&set), last_pegs_(last_pegs), digit_bits_(digit_bits), shares_(set.control()) {
  const std::span passages = set.atlas().passages.all();
  for (std::size_t index = 0; index < std::min<std::size_t>(passages.size(), 64); ++index)
    within_core_ |= std::uint64_t{passages[index].rim_holes == 0} << index;
}

void Endings::add(unsigned worker, std::uint32_t core, const Row& ends, std::size_t digit,
                  const std::uint64_t* words) {
  if (!ends.any()) return;
  const Atlas& atlas = set_->atlas();
  auto& share = shares_[worker];
  share.resize(std::max(share.size(), digit + 1));
  const unsigned images = atlas.image_count(core);
  __uint128_t* by_rim_pegs = &share[digit][std::popcount(core)];
  const std::uint8_t* rim_pegs = atlas.lanes.peg_counts(atlas.cores.phase_of(core));
  ends.for_each([&](unsigned lane) {
    while (*words % lane_count != lane) ++words;
    by_rim_pegs[rim_pegs[lane]] += __uint128_t{*words >> lane_bits} * images;
  });
}

Row Endings::among(std::uint32_t core, const Row& lanes) const {
  const Atlas& atlas = set_->atlas();
  const Passages& passages = atlas.passages;
  const unsigned phase = atlas.cores.phase_of(core);
  const Row* masks = passages.masks(Direction::forward) + phase;
  Row ends;
  // Most cores allow a jump by themselves.
  if ((passages.open(core, Direction::forward, 0) & within_core_) == 0) {
    ends = lanes;
    for (unsigned first = 0; first < passages.first_on_rim(); first += 64) {
      numeric::for_each_bit(passages.open(core, Direction::forward, first), static_cast<int>(first),
                            [&](int index) { ends &= ~masks[index << phase_bits]; });
    }
    for (std::size_t index = passages.first_on_rim(); index < passages.all().size(); ++index)
      ends &= ~masks[index << phase_bits];
  }
  const int rim_pegs = last_pegs_ - std::popcount(core);
  if (rim_pegs >= 0 && rim_pegs <= atlas.lanes.most_pegs()) {
    Row last = atlas.lanes.by_pegs(phase)[rim_pegs];
    ends &= ~last;
    ends ^= last &= lanes;
  }
  return ends;
}

std::vector<numeric::BigInteger> Endings::by_length(int pegs_missing) {
  std::vector<numeric::BigInteger> totals;
  for (int pegs = set_->starts()[0].count(); pegs > pegs_missing; --pegs) {
    numeric::BigInteger total;
    shares_.for_each([&](const auto& share) {
      for (unsigned digit = 0; digit < share.size(); ++digit)
        total += numeric::BigInteger(share[digit][pegs]) << digit * digit_bits_;
    });
    // Each start has as many sequences as any other, since the ends are symmetric.
    totals.emplace_back(total / set_->starts().size());
  }
  while (pegs_missing < 0 && !totals.empty() && totals.back() == 0) totals.pop_back();
  return totals;
}

}  // namespace pegstar::peg::rows
