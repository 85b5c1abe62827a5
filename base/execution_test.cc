#include "base/execution.h"

#include <new>
#include <vector>

#include "base/text.h"
#include "gtest/gtest.h"

namespace gd {
namespace {

TEST(ParallelForTest, RunsEachTaskOnceAndReportsTheLowestFailure) {
  for (const unsigned workers : {1, 4}) {
    std::vector<int> runs(1000);
    const absl::Status status = ParallelFor(runs.size(), workers, [&](size_t task, unsigned) {
      ++runs[task];
      return task < 900 ? absl::OkStatus() : absl::DataLossError(Concat(task));
    });
    EXPECT_EQ(status.message(), "900");
    runs.resize(901);
    EXPECT_EQ(runs, std::vector<int>(901, 1));
  }
}

TEST(ParallelForTest, ThrowsOnTheCallingThread) {
  const auto fail = [](size_t, unsigned) -> absl::Status { throw std::bad_alloc(); };
  EXPECT_THROW(ParallelFor(8, 4, fail).IgnoreError(), std::bad_alloc);
}

TEST(ExecutionTest, SmallWorkGetsOneWorker) {
  EXPECT_EQ(Execution{8}.WorkersFor(100, 1000), 1);
  EXPECT_EQ(Execution{8}.WorkersFor(100, 1 << 30), 8);
  EXPECT_EQ(Execution{8}.WorkersFor(3, 1 << 30), 3);
}

}  // namespace
}  // namespace gd
