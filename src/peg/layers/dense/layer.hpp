// A layer with a bit for every position of its kind, images included. A jump is then made in 64
// positions at once, or in a whole row of them, which repays the loss of symmetry many times over.
#pragma once

#include <memory>

#include "peg/layers/dense/plan.hpp"
#include "search/layer.hpp"

namespace pegstar::peg::dense {

/// As a Set it shows only the canonical positions.
class Layer final : public search::Set<Bits<1>> {
 public:
  using Position = Bits<1>;

  /// With no positions yet.
  Layer(std::shared_ptr<Plan> plan, Kind kind);
  /// The positions of `set`, which must not be empty, and their images.
  static std::unique_ptr<Layer> of(const std::shared_ptr<Plan>& plan, const Set& set);

  [[nodiscard]] std::unique_ptr<Layer> step(Direction direction) const;
  /// A step forward that frees `parents` as it goes, and so needs a fifth less memory.
  static std::unique_ptr<Layer> replace(std::unique_ptr<Layer> parents);
  /// Clears all but the children of `parents`.
  void keep_children_of(const Layer& parents, Direction direction);
  /// The positions with pegs and holes swapped.
  [[nodiscard]] std::unique_ptr<Layer> complement() const;

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  /// The number of positions, symmetric ones counted apart.
  [[nodiscard]] std::uint64_t count_all() const { return sums_.positions; }

  [[nodiscard]] std::size_t size() const override { return plan_->up_to_symmetry(sums_); }
  [[nodiscard]] std::size_t chunk_count() const override;
  void read(std::size_t chunk, std::vector<Position>& keys) const override;
  std::span<Position> keep_members(std::span<Position> keys) const override;

 private:
  void change_blocks(const Plan::Change& change, const Plan::Progress& progress = {});

  std::shared_ptr<Plan> plan_;
  Kind kind_;
  budget::Charge tables_;  ///< For the parts' lists of blocks.
  std::vector<Part> parts_;
  Sums sums_;
};

}  // namespace pegstar::peg::dense
