#include "peg/layers/blocks/arrangement.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "numeric/bits.hpp"

namespace pegstar::peg::dense {
namespace {

using lattice::Geometry;

/// Holes in the order low, top, middle, and what that costs. A line that touches both the low and
/// the middle holes is far dearer than any other, and twice as dear with two holes in the low.
struct Cut {
  std::vector<int> order;
  int cost = 0;
};

std::uint64_t mask_of(std::span<const int> holes) { return numeric::Bits<1>::of(holes).words[0]; }

class Cutter {
 public:
  Cutter(const Geometry& geometry, Widths widths) : geometry_(&geometry), widths_(widths) {
    for (const auto [first, middle, last] : geometry.lines())
      lines_.push_back(mask_of(std::array{first, middle, last}));
  }

  /// The best straight cut, improved by swapping holes.
  [[nodiscard]] std::vector<int> best_order() const {
    Cut best = straight({1, 0});
    for (const Point normal : {Point{0, 1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}, {1, 2}, {1, -2}}) {
      if (Cut cut = straight(normal); cut.cost < best.cost) best = std::move(cut);
    }
    while (improve(best)) {
    }
    // The higher a hole's bit, the longer the runs of columns that move together.
    const std::span low = std::span(best.order).first(widths_.low);
    const std::uint64_t middle = mask_of(std::span(best.order).last(widths_.middle));
    std::ranges::stable_sort(low, {}, [&](int hole) {
      return std::ranges::count_if(lines_, [&](std::uint64_t line) {
        return (line >> hole & 1) != 0 && (line & middle) != 0;
      });
    });
    return best.order;
  }

 private:
  [[nodiscard]] int cost_of(std::span<const int> order) const {
    const std::uint64_t low = mask_of(order.first(widths_.low));
    const std::uint64_t middle = mask_of(order.last(widths_.middle));
    int cost = 0;
    for (const std::uint64_t line : lines_) {
      if ((line & middle) != 0 && (line & low) != 0)
        cost += std::has_single_bit(line & low) ? 1 : 2;
    }
    return cost;
  }

  [[nodiscard]] Cut straight(Point normal) const {
    std::vector<int> order(geometry_->size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int hole) {
      return geometry_->point(hole).row * normal.row +
             geometry_->point(hole).column * normal.column;
    });
    return {order, cost_of(order)};
  }

  bool improve(Cut& cut) const {
    const int before = cut.cost;
    const int size = geometry_->size();
    for (int i = 0; i < size - widths_.middle; ++i) {
      for (int j = i < widths_.low ? widths_.low : size - widths_.middle; j < size; ++j) {
        std::swap(cut.order[i], cut.order[j]);
        const int cost = cost_of(cut.order);
        if (cost >= cut.cost) std::swap(cut.order[i], cut.order[j]);
        cut.cost = std::min(cut.cost, cost);
      }
    }
    return cut.cost < before;
  }

  const Geometry* geometry_;
  Widths widths_;
  std::vector<std::uint64_t> lines_;
};

}  // namespace

Widths Widths::suiting(const Geometry& geometry) {
  const int most = 11 + Field::class_bits(geometry);
  return {std::min(most, (geometry.size() + 1) / 2), std::min(most, geometry.size() / 2)};
}

// The tables have about a byte for each jump and pattern of the middle, and half that for the low
// holes. Blocks much smaller than the least here waste more on their words and lists than is saved.
Widths Widths::within(const Geometry& geometry, std::uint64_t bytes) {
  const int least_middle = 8 + Field::class_bits(geometry);
  const auto is_large = [&](int width) { return (geometry.jumps().size() << width) > bytes / 8; };
  Widths widths = suiting(geometry);
  while (widths.middle > least_middle && is_large(widths.middle)) --widths.middle;
  while (widths.low > least_middle + 1 && is_large(widths.low - 1)) --widths.low;
  return widths;
}

Arrangement Arrangement::suiting(const Geometry& geometry, Widths widths) {
  std::vector<int> order = Cutter(geometry, widths).best_order();
  std::rotate(order.begin() + widths.low, order.end() - widths.middle, order.end());
  return {widths, order};
}

}  // namespace pegstar::peg::dense
