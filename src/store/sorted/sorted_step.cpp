#include "store/sorted/sorted_step.hpp"

#include <fmt/format.h>

#include <numeric>

#include "budget/parallel.hpp"
#include "store/sorted/step_shard.hpp"

namespace pegstar::store {
namespace {

/// The sending end of a step: one thread's parents, and their children until they are sent.
struct alignas(64) Sender {
  RunReader reader;
  std::vector<Word> keys;
  std::vector<Word> counts;
  std::vector<std::uint32_t> chosen;  ///< Indices of children.
  budget::Buffer<Word> outbox;
  std::size_t used = 0;
  bool is_done = false;
  std::vector<std::size_t> places;  ///< Where its next entry goes, for each destination.
};

class Stepper {
 public:
  Stepper(const SortedLayer& from, const SortedStep& step, Store& store, budget::Control& control)
      : from_(from),
        step_(step),
        exchange_(store.exchange()),
        plan_(from, step, store, control),
        control_(control, plan_.workers),
        blocks_(from.own_blocks(exchange_)),
        output_{store.create(), store.create()} {
    if (step.within != nullptr) output_.blocks_within = step.within->parts->numbers();
    while (shards_.size() < plan_.shards) shards_.emplace_back(step, plan_, output_, control_);
    while (senders_.size() < plan_.workers) {
      senders_.push_back({{*from.parts, from.layout},
                          std::vector<Word>(step.most_parents * from.layout.key_words),
                          std::vector<Word>(step.most_parents * plan_.layout.limbs),
                          std::vector<std::uint32_t>(step.most_parents * step.most_children),
                          {plan_.outbox_entries * plan_.layout.words(), control.memory()}});
    }
  }

  SortedLayer run() {
    for (pass_ = 0; pass_ < plan_.passes; ++pass_) {
      next_block_ = 0;
      for (bool is_over = false; !is_over;) {
        report();
        budget::parallel_for(control_, senders_.size(), [&](unsigned worker, std::size_t sender) {
          fill(worker, senders_[sender]);
        });
        deliver();
        is_over = exchange_.max(std::ranges::all_of(senders_, &Sender::is_done) ? 0 : 1) == 0;
      }
      budget::parallel_for(control_, shards_.size(), [&](unsigned worker, std::size_t shard) {
        shards_[shard].finish_pass(worker);
      });
    }
    StepShard::Totals own;
    for (const StepShard& shard : shards_) {
      own.size += shard.totals().size;
      own.bytes += shard.totals().bytes;
      own.children += shard.totals().children;
      own.count_bits = std::max(own.count_bits, shard.totals().count_bits);
    }
    return {output_.parts,
            plan_.layout,
            exchange_.sum(own.size),
            exchange_.sum(own.bytes),
            exchange_.max(own.count_bits),
            1000 * exchange_.sum(own.children) / std::max<std::uint64_t>(from_.size, 1),
            from_.figures};
  }

 private:
  void report() {
    const std::size_t done = pass_ * blocks_.size() + std::min(blocks_.size(), next_block_.load());
    control_.report(
        fmt::format("{}: {} positions, {}% expanded", step_.activity, from_.size,
                    100 * done / std::max<std::size_t>(1, plan_.passes * blocks_.size())));
  }

  /// Reads up to `most` of this rank's parents, and returns their number.
  std::size_t read_parents(Sender& sender, std::size_t most) {
    const EntryLayout layout = from_.layout;
    const int limbs = plan_.layout.limbs;
    std::size_t count = 0;
    while (count < most) {
      const Word* const entry = sender.reader.next();
      if (entry == nullptr) {
        const std::size_t block = next_block_++;
        if (block >= blocks_.size()) break;
        sender.reader.open(blocks_[block]);
      } else if (std::cmp_equal(share_of(entry[0], plan_.ranks), exchange_.rank())) {
        layout.get_key(entry, &sender.keys[count * layout.key_words]);
        for (int limb = 0; limb < limbs; ++limb) {
          sender.counts[count * limbs + limb] =
              limb < layout.limbs ? layout.count_of(entry)[limb] : 0;
        }
        ++count;
      }
    }
    return count;
  }

  void fill(unsigned worker, Sender& sender) {
    sender.used = 0;
    sender.is_done = false;
    // With several passes few children are kept, so a round is also bounded by its parents.
    for (std::size_t parents = 0; !sender.is_done && parents < plan_.outbox_entries;) {
      const std::size_t room = (sender.outbox.size() - sender.used) / plan_.layout.words();
      const std::size_t most = std::min(step_.most_parents, room / step_.most_children);
      if (most == 0) return;
      const std::size_t count = read_parents(sender, most);
      sender.is_done = count < most;
      parents += count;
      if (count == 0) return;
      const SortedStep::Children children =
          step_.expand(worker, std::span(sender.keys).first(count * plan_.layout.key_words));
      std::span chosen = choose(children.keys, {sender.chosen.data(), children.ends[count - 1]});
      if (step_.sift) chosen = chosen.first(step_.sift(children.keys, chosen));
      post(sender, children, chosen);
    }
  }

  /// The indices of the children that belong to this pass. `room` has a place for each child.
  std::span<std::uint32_t> choose(const Word* keys, std::span<std::uint32_t> room) const {
    if (plan_.passes == 1) {
      std::iota(room.begin(), room.end(), 0);
      return room;
    }
    std::size_t count = 0;
    plan_.layout.unrolled(
        [&, ranks = plan_.ranks, passes = plan_.passes, pass = pass_](const EntryLayout layout) {
          std::size_t kept = 0;
          for (std::uint32_t index = 0; index < room.size(); ++index) {
            const Word head = layout.head_of(keys + std::size_t{index} * layout.key_words);
            room[kept] = index;
            kept += std::size_t{share_of(head * ranks, passes) == pass};
          }
          count = kept;
        });
    return room.first(count);
  }

  /// Puts the chosen children in the outbox.
  void post(Sender& sender, SortedStep::Children children,
            std::span<const std::uint32_t> chosen) const {
    plan_.layout.unrolled([&](const EntryLayout layout) {
      Word* entry = sender.outbox.data() + sender.used;
      std::size_t parent = 0;
      for (const std::size_t index : chosen) {
        layout.set_key(entry, children.keys + index * layout.key_words);
        while (layout.limbs > 0 && children.ends[parent] <= index) ++parent;
        for (int limb = 0; limb < layout.limbs; ++limb)
          entry[layout.count_offset() + limb] = sender.counts[parent * layout.limbs + limb];
        entry += layout.words();
      }
      sender.used = entry - sender.outbox.data();
    });
  }

  /// Shards are numbered across all the ranks.
  [[nodiscard]] auto destination_of() const {
    return [ranks = plan_.ranks, ranges = plan_.ranks * plan_.passes,
            shards = plan_.shards](Word head) {
      return share_of(head, ranks) * shards + share_of(head * ranges, shards);
    };
  }

  /// The outboxes' entries as a message for each rank, in the order of their destinations.
  std::vector<Bytes> sort_outboxes() {
    const std::size_t destinations = plan_.ranks * plan_.shards;
    if (destinations == 1)
      return {std::as_bytes(std::span(senders_[0].outbox.data(), senders_[0].used))};
    const auto for_each_entry = [&](auto visit) {
      budget::parallel_for(control_, senders_.size(), [&](unsigned, std::size_t index) {
        Sender& sender = senders_[index];
        plan_.layout.unrolled([&, destination = destination_of()](const EntryLayout layout) {
          const Word* const end = sender.outbox.data() + sender.used;
          for (const Word* entry = sender.outbox.data(); entry != end; entry += layout.words()) {
            std::size_t& place = sender.places[destination(entry[0])];
            visit(layout, entry, std::exchange(place, place + layout.words()));
          }
        });
      });
    };
    constexpr std::size_t cache_line_words = 8;  // So that no two senders write to one line.
    for (Sender& sender : senders_) sender.places.assign(destinations + cache_line_words, 0);
    for_each_entry([](const EntryLayout&, const Word*, std::size_t) {});
    if (sorted_.size() == 0)
      sorted_ = {senders_.size() * senders_[0].outbox.size(), control_.memory()};
    std::vector<Bytes> messages;
    for (std::size_t destination = 0, start = 0, end = 0; destination < destinations;
         ++destination) {
      for (Sender& sender : senders_) end += std::exchange(sender.places[destination], end);
      if ((destination + 1) % plan_.shards != 0) continue;
      messages.push_back(std::as_bytes(std::span(sorted_.data() + start, end - start)));
      start = end;
    }
    for_each_entry(
        [sorted = sorted_.data()](const EntryLayout& layout, const Word* entry, std::size_t place) {
          layout.copy(entry, sorted + place);
        });
    return messages;
  }

  /// The words of a message that come before the entries for `destination`.
  [[nodiscard]] std::size_t start_of(std::span<const Word> message, std::size_t destination) const {
    const std::size_t words = plan_.layout.words();
    std::size_t low = 0;
    for (std::size_t high = message.size() / words; low < high;) {
      const std::size_t middle = (low + high) / 2;
      destination_of()(message[middle * words]) < destination ? low = middle + 1 : high = middle;
    }
    return low * words;
  }

  void deliver() {
    const std::vector<Bytes> received = exchange_.trade(sort_outboxes(), inbox_, control_.memory());
    budget::parallel_for(control_, shards_.size(), [&](unsigned, std::size_t shard) {
      const std::size_t destination = exchange_.rank() * plan_.shards + shard;
      for (const Bytes bytes : received) {
        const std::span message = view_as<Word>(bytes);
        shards_[shard].add(message.first(start_of(message, destination + 1))
                               .subspan(start_of(message, destination)));
      }
    });
  }

  const SortedLayer& from_;
  const SortedStep& step_;
  Exchange& exchange_;
  StepPlan plan_;
  budget::Control control_;
  Blocks blocks_;
  StepOutput output_;
  std::vector<StepShard> shards_;
  std::vector<Sender> senders_;
  budget::Buffer<Word> sorted_;
  Blob inbox_;
  std::size_t pass_ = 0;
  std::atomic<std::size_t> next_block_ = 0;
};

}  // namespace

SortedLayer take_step(const SortedLayer& from, const SortedStep& step, Store& store,
                      budget::Control& control) {
  return Stepper(from, step, store, control).run();
}

}  // namespace pegstar::store
