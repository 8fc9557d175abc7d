// The table of the exact search for a finish.
#include <gtest/gtest.h>

#include "budget/parallel.hpp"
#include "star/finish/exact/memo.hpp"
#include "support.hpp"

namespace pegstar::test {
namespace {

// All keys fall into one bucket and differ in few bits, so that a torn entry would be another
// key's.
TEST(StarMemo, NeverGivesAKeyWhatAnotherThreadLearntOfAnother) {
  budget::Control control(with_threads(2));
  star::Memo memo(3, control);
  std::atomic<int> found = 0;
  std::atomic<int> wrong = 0;
  budget::parallel_for(control, 2, [&](unsigned, std::size_t stream) {
    numeric::Random random(1, stream);
    star::MemoKey key;
    key.size = 3;
    for (int tries = 0; tries < 200'000 * scale(); ++tries) {
      const int number = random.between(1, 7);
      for (int i = 0; i < key.size; ++i) key.words[i] = number >> i & 1;
      const int enough = memo.find(key).enough;
      if (enough == star::Memo::most_moves) {
        memo.learn(key, {.enough = number});
      } else {
        ++(enough == number ? found : wrong);
      }
    }
  });
  EXPECT_EQ(wrong, 0);
  EXPECT_GT(found, 1'000);
}

}  // namespace
}  // namespace pegstar::test
