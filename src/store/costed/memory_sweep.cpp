#include <algorithm>
#include <bit>

#include "budget/parallel.hpp"
#include "numeric/bits.hpp"
#include "store/costed/costed_sweep.hpp"

namespace pegstar::store {
namespace {

template <class Key>
class MemorySweep final : public CostedSweep<Key> {
 public:
  using Entry = search::Costed<Key>;
  using Child = typename CostedSweep<Key>::Child;
  using Pile = typename CostedSweep<Key>::Pile;

  MemorySweep(std::span<const Entry> origins, int layers, budget::Control& control)
      : control_(&control), batches_(control, layers, control.memory()) {
    for (auto* pile : {&waiting_, &kept_}) {
      while (std::ssize(*pile) < layers) pile->push_back(std::make_unique<Layer>(control.memory()));
    }
    waiting_[0]->add(origins);
  }

  /// A share fits the cache, if there are shards enough.
  [[nodiscard]] std::vector<search::Shards> shares(int layer, Pile pile) const override {
    constexpr std::size_t entries_per_share = 24;
    const std::size_t entries = size(layer, pile);
    const std::size_t count =
        std::min(search::Shards::count, std::bit_ceil(1 + entries / entries_per_share));
    std::vector<search::Shards> all;
    while (entries > 0 && all.size() < count)
      all.push_back(search::Shards::share(all.size(), count));
    return all;
  }

  [[nodiscard]] std::size_t size(int layer, Pile pile) const override {
    return at(layer, pile).size();
  }

  void read(int layer, Pile pile, search::Shards shards,
            search::Pieces<Key>& pieces) const override {
    at(layer, pile).read(shards, pieces);
  }

  /// A worker's batch for the open layer has no children, so it holds these.
  void keep(unsigned worker, std::span<const Entry> entries) override {
    if (entries.size() >= run_size) return kept_[this->closed()]->add(entries);
    std::pmr::vector<Entry>& batch = batches_[worker][this->closed()];
    if (batch.size() + entries.size() > run_size) {
      kept_[this->closed()]->add(batch);
      batch.clear();
    }
    batch.reserve(run_size);
    batch.insert(batch.end(), entries.begin(), entries.end());
  }

  void add(unsigned worker, std::span<const Child> children) override {
    std::pmr::vector<Entry>* const later = &batches_[worker][this->closed()];
    for (const auto& [entry, steps] : children) {
      later[steps].push_back(entry);
      if (later[steps].size() < run_size) continue;
      waiting_[this->closed() + steps]->add(later[steps]);
      later[steps].clear();
    }
  }

 private:
  using Layer = search::CostedLayer<Key>;
  using Batches = std::pmr::vector<std::pmr::vector<Entry>>;  ///< By layer, until they make a run.

  /// Under the size from which the meter maps fresh pages.
  static constexpr std::size_t run_size =
      std::bit_floor(budget::MemoryMeter::mapped_size / sizeof(Entry));

  [[nodiscard]] const Layer& at(int layer, Pile pile) const {
    return *(pile == Pile::kept ? kept_ : waiting_)[layer];
  }

  void finish_layer(const Record& /*figures*/) override {
    const std::size_t layer = this->closed();
    std::vector<std::pair<std::pmr::vector<Entry>*, Layer*>> due;
    batches_.for_each([&](Batches& batches) {
      if (!batches[layer].empty()) due.emplace_back(&batches[layer], kept_[layer].get());
      if (layer + 1 < batches.size() && !batches[layer + 1].empty())
        due.emplace_back(&batches[layer + 1], waiting_[layer + 1].get());
    });
    budget::parallel_for(*control_, 1 + due.size(), [&](unsigned, std::size_t task) {
      if (task == 0) return waiting_[layer].reset();
      const auto [batch, target] = due[task - 1];
      target->add(*batch);
      batch->clear();
      batch->shrink_to_fit();
    });
  }

  budget::Control* control_;
  budget::PerWorker<Batches> batches_;
  std::vector<std::unique_ptr<Layer>> waiting_;
  std::vector<std::unique_ptr<Layer>> kept_;
};

}  // namespace

template <class Key>
auto CostedSweep<Key>::in_memory(std::span<const Entry> origins, int layers,
                                 budget::Control& control) -> std::unique_ptr<CostedSweep> {
  return std::make_unique<MemorySweep<Key>>(origins, layers, control);
}

template auto CostedSweep<numeric::Bits<1>>::in_memory(std::span<const Entry>, int,
                                                       budget::Control&)
    -> std::unique_ptr<CostedSweep>;
template auto CostedSweep<numeric::Bits<2>>::in_memory(std::span<const Entry>, int,
                                                       budget::Control&)
    -> std::unique_ptr<CostedSweep>;
template auto CostedSweep<numeric::Bits<8>>::in_memory(std::span<const Entry>, int,
                                                       budget::Control&)
    -> std::unique_ptr<CostedSweep>;

}  // namespace pegstar::store
