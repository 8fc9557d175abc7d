// A few pagoda functions (see pagoda_finder.hpp), learned from positions that turned out dead and
// weighed all at once.
#pragma once

#include <array>
#include <memory>

#include "peg/estimates/pagoda_finder.hpp"
#include "peg/rules/puzzle.hpp"

namespace pegstar::peg {

/// Functions that refute a position together: with several goals, one may not be enough.
using Refutation = std::vector<Pagoda>;

template <int W>
class PagodaSet {
 public:
  explicit PagodaSet(const Puzzle<W>& puzzle);

  [[nodiscard]] const Puzzle<W>& puzzle() const { return *puzzle_; }
  [[nodiscard]] const std::vector<Pagoda>& pagodas() const { return pagodas_; }
  [[nodiscard]] bool is_full() const { return pagodas_.size() == lanes_per_group * most_groups; }

  /// True only if no goal can be reached: each outweighs `position` under some function.
  [[nodiscard]] bool refutes(const Bits<W>& position) const {
    if (pagodas_.empty()) return false;
    if (puzzle_->goals.size() == 1 && heavy_.empty()) return refutes_only_goal(position);
    std::array<Lanes, most_groups> weights{};
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      weights[group] = groups_[group].weigh(position, bytes_);
    }
    for (std::size_t goal = 0; goal < puzzle_->goals.size(); ++goal) {
      Lanes lighter{};
      for (std::size_t group = 0; group < groups_.size(); ++group) {
        lighter |= weights[group] < groups_[group].goals[goal];
      }
      if (std::bit_cast<__uint128_t>(lighter) == 0 &&
          (heavy_.empty() || !is_outweighed(position, goal)))
        return false;
    }
    return true;
  }

  /// Functions that together refute `position` and are not yet in the set, if there are any.
  std::optional<Refutation> refutation(const Bits<W>& position);

  /// Keeps a function if there is room.
  void add(const Pagoda& pagoda);

  /// Adds a refutation of `position`, and returns whether there is one.
  bool learn(const Bits<W>& position);

 private:
  using Lanes = std::int16_t __attribute__((vector_size(16)));
  static constexpr std::size_t lanes_per_group = 8;
  static constexpr std::size_t most_groups = 8;

  struct Group {
    std::vector<Lanes> by_byte;  ///< [byte][value]
    std::vector<Lanes> goals;

    [[nodiscard]] Lanes weigh(const Bits<W>& position, int bytes) const {
      Lanes sum{};
      for (int byte = 0; byte < bytes; ++byte) sum += by_byte[byte * 256 + position.byte(byte)];
      return sum;
    }
  };

  /// A function whose sums do not fit the lanes. It is weighed a peg at a time.
  struct Heavy {
    Pagoda weights;
    std::vector<int> goals;
  };

  /// The usual case, which has no branch that depends on the position.
  [[nodiscard]] bool refutes_only_goal(const Bits<W>& position) const {
    Lanes lighter{};
    for (const Group& group : groups_) lighter |= group.weigh(position, bytes_) < group.goals[0];
    return std::bit_cast<__uint128_t>(lighter) != 0;
  }
  [[nodiscard]] bool is_outweighed(const Bits<W>& position, std::size_t goal) const;

  const Puzzle<W>* puzzle_;
  int bytes_;
  std::unique_ptr<PagodaFinder> finder_;  ///< Made on first use: most jobs never need it.
  std::vector<Pagoda> pagodas_;
  std::vector<Group> groups_;
  std::vector<Heavy> heavy_;
};

}  // namespace pegstar::peg
