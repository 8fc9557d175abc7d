// Sorted layers, the store and the exchange against plain models, with threads as ranks.
#include <gtest/gtest.h>
#include <unistd.h>

#include <barrier>
#include <filesystem>
#include <thread>

#include "naive_peg.hpp"
#include "pegstar/cluster.hpp"
#include "store/sorted/sorted_step.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

using store::Word;

class ThreadRank final : public Cluster {
 public:
  struct Post {
    explicit Post(int ranks) : outgoing(ranks), barrier(ranks) {}
    std::vector<std::span<const store::Bytes>> outgoing;
    std::barrier<> barrier;
  };

  ThreadRank(Post& post, int rank) : post_(&post), rank_(rank) {}
  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return static_cast<int>(post_->outgoing.size()); }
  [[nodiscard]] int ranks_on_machine() const override { return size(); }

  void transfer(std::span<const store::Bytes> outgoing,
                std::span<const std::span<std::byte>> incoming) override {
    post_->outgoing[rank_] = outgoing;
    post_->barrier.arrive_and_wait();
    for (int peer = 0; peer < size(); ++peer) {
      const store::Bytes message = post_->outgoing[peer][rank_];
      if (message.size() != incoming[peer].size()) std::abort();
      std::ranges::copy(message, incoming[peer].begin());
    }
    post_->barrier.arrive_and_wait();
  }

 private:
  Post* post_;
  int rank_;
};

void on_ranks(int ranks, const Budget& budget, const std::function<void(const Budget&)>& work) {
  ThreadRank::Post post(ranks);
  std::vector<std::jthread> threads;
  for (int rank = 0; rank < ranks; ++rank) {
    threads.emplace_back([&, rank] {
      ThreadRank cluster(post, rank);
      Budget own = budget;
      own.cluster = &cluster;
      work(own);
    });
  }
}

class SortedCensus : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(directory); }
  const std::string directory = testing::TempDir() + "pegstar-test-" + std::to_string(getpid());
};

std::vector<std::optional<Count>> all_counts(peg::Census census) {
  std::vector<std::optional<Count>> counts;
  census.levels.push_back(census.total);
  for (const peg::Counts& it : census.levels) {
    counts.insert(counts.end(), {it.reachable, it.reachable_up_to_symmetry, it.winning,
                                 it.winning_up_to_symmetry, it.solutions, it.games});
  }
  return counts;
}

TEST_F(SortedCensus, MatchesTheNaiveModelAndThePlainCensus) {
  for (int seed = 0; seed < 100 * scale() && !HasFailure(); ++seed) {
    const peg::Problem problem = random_problem(8'000'000 + seed);
    NaivePeg naive(problem);
    const NaivePeg::Facts facts = naive.start();
    const auto expected = all_counts(peg::census(problem, {}, with_threads(1)));
    const bool is_on_disk = seed % 10 == 0;
    peg::CensusOptions options;
    if (is_on_disk) options.work_directory = directory;
    on_ranks(is_on_disk ? 1 + seed % 3 : 2, with_threads(1), [&](const Budget& budget) {
      const peg::Census census = peg::census(problem, options, budget);
      EXPECT_EQ(census.total.reachable, std::to_string(naive.positions().size())) << seed;
      EXPECT_EQ(census.total.solutions, std::to_string(facts.solutions)) << seed;
      EXPECT_EQ(census.total.games, std::to_string(facts.games)) << seed;
      EXPECT_EQ(all_counts(census), expected) << seed;
    });
    std::filesystem::remove_all(directory);
  }
}

TEST_F(SortedCensus, MatchesWhereTheProblemIsItsOwnReverseAndWhereItIsNot) {
  for (const auto& [board, finish] :
       std::vector<std::pair<std::string, std::string>>{{"triangle5", "a1"},
                                                        {"x.xx/xxxx/xxxx/xxxx", "c4"},
                                                        {"x.xx/xxxx/xxxx/xxxx", "a2"},
                                                        {"xx.xx/xxxxx/xxxxx/xxxxx", "c1"},
                                                        {"xx.xx/xxxxx/xxxxx/xxxxx", "c4"},
                                                        {"xxxxx/xx.xx/xxxxx/xxxxx", ""}}) {
    const peg::Problem problem = problem_of(board, finish);
    const auto expected = all_counts(peg::census(problem, {}, with_threads(1)));
    on_ranks(2, with_threads(2), [&](const Budget& budget) {
      EXPECT_EQ(all_counts(peg::census(problem, {}, budget)), expected);
    });
  }
}

/// A made-up game with many transpositions, whose counts soon pass 64 bits.
struct Scatter {
  static constexpr std::size_t children = 4;
  static constexpr int steps = 40;
  store::EntryLayout layout;

  /// Late layers are large, and early ones only multiply the counts.
  [[nodiscard]] static Word child(Word parent, std::size_t index, int step) {
    return numeric::mix(parent * children + index) % (step < steps - 8 ? 2 : 30'000);
  }
  [[nodiscard]] static bool passes_sieve(Word key) { return key % 23 != 5; }
  [[nodiscard]] static bool keeps(Word key) { return key % 7 != 3; }

  /// The key's last word varies too, and its top bit is the highest that the layout allows.
  void spell(Word number, Word* key) const {
    std::fill_n(key, layout.key_words, 0);
    key[0] = number;
    key[(layout.key_bits - 1) / 64] |= (number & 1) << (layout.key_bits - 1) % 64;
  }
  [[nodiscard]] static Word number_of(const Word* key) { return key[0] & 0x7fff; }
};

using Model = std::map<Word, __uint128_t>;

Model scatter_by_map() {
  Model layer{{0, 1}};
  for (int step = 0; step < Scatter::steps; ++step) {
    Model next;
    for (const auto& [parent, count] : layer) {
      for (std::size_t i = 0; i < Scatter::children; ++i) {
        const Word child = Scatter::child(parent, i, step);
        if (Scatter::passes_sieve(child) && Scatter::keeps(child)) next[child] += count;
      }
    }
    layer = next;
  }
  return layer;
}

/// The last step is told to expect `growth`, which sets the size of its tables.
void scatter(const Scatter& game, std::uint64_t growth, store::Store& store,
             budget::Control& control, const std::function<void(Word, store::Limbs)>& see) {
  constexpr std::size_t batch = 16;
  const std::size_t words = game.layout.key_words;
  std::vector keys(control.threads(), std::vector<Word>(batch * Scatter::children * words));
  std::vector ends(control.threads(), std::vector<std::uint32_t>(batch));
  auto layer = store::SortedLayer::of(std::vector<Word>(words), game.layout, store, control);
  for (int level = 0; level < Scatter::steps; ++level) {
    store::SortedStep step{"", batch, Scatter::children};
    step.most_terms = 1 << 17;
    step.sift = [&](const Word* children, std::span<std::uint32_t> indices) {
      return indices.size() -
             std::ranges::remove_if(indices, [&](std::size_t index) {
               return !Scatter::passes_sieve(Scatter::number_of(children + index * words));
             }).size();
    };
    step.keep = [](const Word* key) { return Scatter::keeps(Scatter::number_of(key)); };
    step.expand = [&](unsigned worker, std::span<Word> parents) {
      for (std::size_t at = 0; at < parents.size() / words * Scatter::children; ++at) {
        const std::size_t parent = at / Scatter::children;
        const Word number = Scatter::number_of(&parents[parent * words]);
        game.spell(Scatter::child(number, at % Scatter::children, level),
                   &keys[worker][at * words]);
        ends[worker][parent] = at + 1;
      }
      return store::SortedStep::Children{keys[worker].data(), ends[worker].data()};
    };
    if (level + 1 == Scatter::steps) {
      layer.growth = growth;
      step.visit = [&](unsigned, const Word* key, store::Limbs count, store::Limbs) {
        std::vector<Word> spelled(words);
        game.spell(Scatter::number_of(key), spelled.data());
        EXPECT_TRUE(std::equal(spelled.begin(), spelled.end(), key));
        see(Scatter::number_of(key), count);
      };
    }
    layer = take_step(layer, step, store, control);
  }
}

TEST_F(SortedCensus, StepsMatchAMapWithPassesRunsThreadsAndRanks) {
  const Model expected = scatter_by_map();
  ASSERT_GT(expected.size(), 10'000U);
  ASSERT_GT(expected.begin()->second >> 64, 0U);
  struct Case {
    store::EntryLayout layout;
    int ranks = 1;
    std::uint64_t memory = 0;
    std::uint64_t growth = 0;
    bool is_on_disk = false;
  };
  for (const Case& it :
       {Case{{16, 1, 1}, 1, 200'000, 4000, true},     // Passes.
        Case{{41, 1, 1}, 1, 90'000, 4000, true},      // Runs, merged in stages.
        Case{{63, 1, 1}, 1, 20'000'000, 100, false},  // Threads, and a bad guess.
        Case{{64, 1, 1}, 3, 200'000, 4000, true}, Case{{130, 3, 1}, 2, 20'000'000, 500, false}}) {
    Model found;
    std::mutex mutex;
    std::string place;
    if (it.is_on_disk) place = directory;
    on_ranks(it.ranks, {.threads = 3, .memory = it.memory}, [&](const Budget& budget) {
      budget::Control control(budget);
      store::Store store(place, "scatter", control);
      scatter({it.layout}, it.growth, store, control, [&](Word key, store::Limbs count) {
        const std::scoped_lock lock(mutex);
        EXPECT_TRUE(found.emplace(key, __uint128_t{count[1]} << 64 | count[0]).second);
      });
    });
    EXPECT_TRUE(found == expected) << it.layout.key_bits;
  }
}

TEST_F(SortedCensus, OneRanksFailureIsThrownOnAll) {
  on_ranks(3, {}, [](const Budget& budget) {
    store::Exchange exchange(budget.cluster);
    const auto fail_on = [&](int rank, const auto& error) {
      exchange.together([&] {
        exchange.together([&] {
          if (exchange.rank() == rank) throw error;
          exchange.gather("never heard");
        });
      });
    };
    EXPECT_THROW(fail_on(1, SystemError("full")), SystemError);
    EXPECT_THROW(fail_on(2, store::DamagedFile("torn")), store::DamagedFile);
    EXPECT_EQ(budget::until_limit([&] { fail_on(0, budget::LimitReached(Limit::time)); }),
              Limit::time);
    EXPECT_EQ(exchange.sum(exchange.rank()), 3U);
    if (exchange.rank() != 1) {
      EXPECT_THROW(exchange.together([&] { exchange.wait(); }), InputError);
    }
    exchange.leave("no such board");
  });
}

TEST_F(SortedCensus, TheForecastIsLowButNotIdle) {
  const std::vector<std::uint64_t> french{11771,     52226,     212527,    789228,   2640323,
                                          7870055,   20730606,  47916748,  96715832, 170154214,
                                          260956703, 349541944, 410294786, 423631649};
  for (std::size_t known = 1; known <= french.size(); ++known) {
    const double peak = store::forecast_peak(std::span(french).first(known), 20);
    EXPECT_LE(peak, french.back());
    EXPECT_TRUE(known < 4 || peak > french.back() / 8.0) << known;
  }
}

}  // namespace
}  // namespace pegstar::test
