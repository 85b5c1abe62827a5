#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "testing/fuzz/targets.h"
#include "testing/support/shared_files.h"

namespace gd::inline harness {
namespace {

namespace fs = std::filesystem;

TEST(FuzzTest, EverySeedKeepsTheInvariants) {
  for (const FuzzTarget& target : FuzzTargets()) {
    const std::vector<std::string> seeds = target.seeds();
    for (size_t i = 0; i < seeds.size(); ++i) {
      EXPECT_EQ(FaultOf(target, seeds[i]), "") << target.name << ", seed " << i + 1;
    }
  }
}

TEST(FuzzTest, EveryFindingStaysFixed) {
  int count = 0;
  for (const FuzzTarget& target : FuzzTargets()) {
    const fs::path folder = fs::path("testdata/findings") / target.name;
    if (!fs::exists(folder)) continue;
    for (const fs::path& path : fs::directory_iterator(folder)) {
      EXPECT_EQ(FaultOf(target, ReadTestFile(path)), "") << path;
      ++count;
    }
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace gd::inline harness
