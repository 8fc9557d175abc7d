#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "budget/parallel.hpp"
#include "check/sat/refutation.hpp"
#include "numeric/big_integer.hpp"
#include "numeric/bits.hpp"
#include "numeric/count_array.hpp"
#include "sat/sat.hpp"
#include "search/hashed_layer.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

using budget::Control;
using sat::Literal;

TEST(CountArray, SumsGrowPastAnyFixedWidth) {
  Control control({});
  numeric::CountArray power(1, 1, control.memory());
  power.set_to_one(0);
  const std::vector<std::size_t> ten_times(10, 0);
  for (int i = 0; i < 60; ++i) {
    numeric::CountArray next = power.for_sums(1, ten_times.size(), control.memory());
    next.set_to_sum(0, power, ten_times);
    power = std::move(next);
  }
  EXPECT_EQ(numeric::from_limbs(power.at(0)).str(), "1" + std::string(60, '0'));
  EXPECT_EQ(numeric::from_limbs(power.at(1)).str(), "0");
}

TEST(HashedLayer, HoldsWhatManyThreadsInsert) {
  Control control(with_threads(4));
  search::HashedLayer<numeric::Bits<2>> layer(100'000, control);
  budget::parallel_for(control, 200, [&](unsigned, std::size_t task) {
    std::vector<numeric::Bits<2>> keys;
    for (std::uint64_t i = 0; i < 1000; ++i) keys.push_back({{task * 500 + i, 1}});
    layer.insert(keys);
  });
  layer.seal();
  EXPECT_EQ(layer.size(), 100'500U);
  EXPECT_TRUE(layer.contains({{100'499, 1}}));
  EXPECT_FALSE(layer.contains({{100'500, 1}}));
}

TEST(Control, BuffersAroundThePageSizesAreZeroToTheirEnds) {
  using budget::MemoryMeter;
  budget::Control control({});
  for (const std::size_t size : {MemoryMeter::mapped_size, MemoryMeter::huge_page - 1,
                                 MemoryMeter::huge_page, MemoryMeter::huge_page + 1}) {
    for (int use = 0; use < 2; ++use) {
      budget::Buffer<char> buffer(size, control.memory());
      EXPECT_EQ(std::count(buffer.data(), buffer.data() + size, 0), size);
      std::fill_n(buffer.data(), size, 1);
    }
  }
  EXPECT_EQ(control.memory()->used(), 0U);
}

TEST(Control, MemoryIsRefusedPastTheCapAndGivenBack) {
  Control control({1, 1 << 20});
  {
    const budget::Buffer<char> most(900'000, control.memory());
    EXPECT_THROW(budget::Buffer<char>(200'000, control.memory()), budget::LimitReached);
  }
  EXPECT_EQ(control.memory()->used(), 0U);
}

TEST(Formula, AtMostAllowsExactlyThatMany) {
  Control control({});
  for (int bound = 0; bound < 4; ++bound) {
    for (unsigned chosen = 0; chosen < 128; ++chosen) {
      sat::Formula formula(control.memory());
      std::vector<Literal> literals{check::never};
      for (int i = 0; i < 7; ++i) {
        literals.push_back(i == 0 && chosen % 2 == 1 ? check::always : formula.variable());
        formula.add({(chosen >> i & 1) != 0 ? literals.back() : -literals.back()});
      }
      formula.at_most(bound, literals);
      const sat::Verdict verdict = sat::Sat(formula, {}, control).solve(1000, control);
      ASSERT_EQ(verdict == sat::Verdict::satisfiable, std::popcount(chosen) <= bound);
    }
  }
}

std::optional<std::string> flaw_in(const std::string& dimacs, const std::string& drat) {
  std::istringstream formula(dimacs);
  std::istringstream proof(drat);
  return check::find_flaw(formula, proof);
}

TEST(Refutation, AcceptsAProofAndNothingLess) {
  using namespace std::string_literals;
  const std::string all_four = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";
  const std::string only_three = "p cnf 2 3\n1 2 0\n1 -2 0\n-1 2 0\n";
  EXPECT_EQ(flaw_in(all_four, "a\2\0a\0"s), std::nullopt);
  EXPECT_TRUE(flaw_in(all_four, "a\0"s));
  EXPECT_TRUE(flaw_in(all_four, ""));
  const std::string long_ones = "p cnf 3 5\n1 2 3 0\n1 2 -3 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";
  EXPECT_EQ(flaw_in(long_ones, "a\2\4\0a\2\0"s), std::nullopt);
  EXPECT_TRUE(flaw_in(long_ones, "d\2\4\6\0a\2\4\0a\2\0"s));
  EXPECT_TRUE(flaw_in(all_four, "a\6\0"s));
  EXPECT_TRUE(flaw_in(only_three, "a\2\0a\0"s));
  EXPECT_TRUE(flaw_in(only_three, "a\3\0a\0"s));
}

}  // namespace
}  // namespace pegstar::test
