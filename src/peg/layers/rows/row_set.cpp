#include "peg/layers/rows/row_set.hpp"

#include "peg/layers/rows/row_maker.hpp"
#include "peg/layers/rows/sieve.hpp"
#include "system/machine.hpp"

namespace pegstar::peg::rows {
namespace {

/// A thread without a core would only keep the others waiting at the end of each wave. Their
/// scratch space may take a quarter of the memory.
unsigned workers_for_rows(const Rim& rim, Keeping keeping, budget::Control& control) {
  const std::uint64_t bytes_each =
      (1 << 18) + (keeping.is_sparse ? 0 : Cores::estimate_count(rim) / 8);
  return std::clamp<std::uint64_t>(control.memory()->spare() / 4 / bytes_each, 1,
                                   std::min(control.threads(), system::available_cores()));
}

}  // namespace

/// Goes through the waves in one direction, from some positions of one peg count.
class RowSet::Pass {
 public:
  /// It leaves out the positions that have gone past `last_pegs`.
  Pass(RowSet& set, Waves& waves, std::span<const Bits<1>> seeds, int last_pegs)
      : set_(&set),
        atlas_(&set.atlas_),
        waves_(&waves),
        seed_(seeds[0]),
        last_pegs_(last_pegs),
        makers_(set.control_, set, seeds, waves.direction()),
        rooms_(set.control_) {
    for (const Bits<1> seed : seeds) set.store_.places().mark(atlas_->address_of(seed).core);
  }

  /// Makes the rows of the next wave on the way to `ends`, and returns their number.
  std::size_t grow_towards(std::span<const Bits<1>> ends) {
    const int wave = waves_->wave_at(waves_->steps_done());
    const std::size_t rows = grow("searching from both ends", 1);
    if (!set_->store_.wants_sifting()) return rows;
    if (!sieve_) sieve_.emplace(*atlas_, waves_->direction(), seed_, ends);
    sieve_->learn(set_->store_, wave, rows, set_->control_);
    return rows;
  }

  /// Makes the rows of the next waves, and returns their number.
  std::size_t grow(const char* activity, int waves, const Visit& visit = {}) {
    std::atomic<std::size_t> rows = 0;
    const auto task = [&](unsigned worker, std::size_t index, int step) {
      std::array<std::uint32_t, chunk_places> cores;  // NOLINT(*-member-init): written before read.
      const std::size_t count = set_->store_.places().list_marked(index, cores.data());
      if (count == 0) return;
      Chunk chunk = set_->store_.begin(worker, step, count, rooms_[worker]);
      makers_[worker].make(std::span(cores).first(count), [&](std::size_t i, Row& row) {
        trim(cores[i], row);
        if (sieve_) sieve_->sift(cores[i], row);
        chunk.add(cores[i], row);
      });
      set_->store_.put(index, chunk, rooms_[worker]);
      set_->store_.places().mark_children(worker, {chunk.cores, chunk.size}, waves_->direction());
      rows += chunk.size;
      if (visit) visit(worker, chunk);
    };
    for (const int end = waves_->steps_done() + waves; waves_->steps_done() < end;) {
      const int settled = set_->store_.settle(waves_->wave_at(waves_->steps_done()));
      waves_->run(activity, task, std::bind_front(&RowStore::look_ahead, &set_->store_),
                  std::min(settled, waves));
    }
    return rows;
  }

  /// In the waves that are left, keeps of the rows that are there what the pass leads to.
  void narrow(const Visit& visit) {
    waves_->run("winning positions", [&](unsigned worker, std::size_t index, int) {
      const Chunk chunk = set_->store_.open(index, rooms_[worker]);
      if (chunk.size == 0) return;
      Chunk kept{chunk.words, chunk.cores, 0, chunk.words_a_row};
      makers_[worker].make({chunk.cores, chunk.size}, [&](std::size_t i, Row& row) {
        kept.add(chunk.cores[i], row &= chunk.row(i));
      });
      set_->store_.put(index, kept, rooms_[worker]);
      if (visit) visit(worker, kept);
    });
  }

 private:
  void trim(std::uint32_t core, Row& row) const {
    if (last_pegs_ <= 1) return;
    const std::span by_pegs = atlas_->lanes.by_pegs(atlas_->cores.phase_of(core));
    const int last = last_pegs_ - std::popcount(core);
    const bool is_forward = waves_->direction() == Direction::forward;
    const int end = std::min<int>(is_forward ? last : std::ssize(by_pegs), std::ssize(by_pegs));
    for (int pegs = is_forward ? 0 : std::max(last + 1, 0); pegs < end; ++pegs)
      row &= ~by_pegs[pegs];
  }

  RowSet* set_;
  const Atlas* atlas_;
  Waves* waves_;
  Bits<1> seed_;
  int last_pegs_;
  std::optional<Sieve> sieve_;
  budget::PerWorker<RowMaker> makers_;
  budget::PerWorker<ChunkRoom> rooms_;
};

RowSet::RowSet(Rim rim, Bits<1> start, Keeping keeping, budget::Control& control)
    : atlas_(std::move(rim), start, control.memory()),
      control_(control, workers_for_rows(atlas_.rim, keeping, control)),
      store_(atlas_, keeping, control_),
      growth_(places(), Direction::forward, control_) {
  for (const Permutation& symmetry : atlas_.rim.group) {
    const Bits<1> image = permuted(start, symmetry);
    if (std::ranges::count(starts_, image) == 0) starts_.push_back(image);
  }
}

void RowSet::find_reachable(const Visit& visit, int least_pegs) {
  Pass(*this, growth_, starts_, least_pegs).grow("reachable positions", growth_.count(), visit);
  store_.places().end_marking();
}

// Rows grow from both ends, the thinner front first, until each wave is made by one of the two
// passes. Then each goes on through the other's waves. A position there wins if the pass leads to
// it, and all that lies on the way is in an earlier wave of the pass, and was kept.
void RowSet::find_winning(std::span<const Bits<1>> goals, const Visit& visit) {
  if (goals.empty()) return;
  Waves from_goals(places(), Direction::backward, control_);
  Pass forward(*this, growth_, starts_, goals[0].count());
  Pass backward(*this, from_goals, goals, starts_[0].count());
  std::size_t ahead = 0;
  std::size_t behind = 0;
  while (growth_.steps_done() + from_goals.steps_done() < growth_.count()) {
    if (ahead <= behind) {
      ahead = forward.grow_towards(goals);
    } else {
      behind = backward.grow_towards(starts_);
    }
  }
  store_.places().end_marking();
  forward.narrow(visit);
  backward.narrow(visit);
}

int RowSet::most_pegs_beyond(const Waves& pass) const {
  if (pass.steps_done() == pass.count()) return -1;
  return atlas_.cores.most_pegs_from(pass.steps_done()) + atlas_.lanes.most_pegs();
}

bool RowSet::contains(Bits<1> position) const {
  const Atlas::Address address = atlas_.address_of(position);
  const std::optional<std::uint32_t> number = store_.number_of(address.core);
  return number && store_.row(*number).test(address.lane);
}

Jumps RowSet::walk(Bits<1> position) const {
  const Jumps& all = atlas_.rim.geometry->jumps();
  for (Jumps line;; position = toggled(position, line.back())) {
    const auto found = std::ranges::find_if(all, [&](Jump jump) {
      return allows(position, jump) && contains(toggled(position, jump));
    });
    if (found == all.end()) return line;
    line.push_back(*found);
  }
}

}  // namespace pegstar::peg::rows
