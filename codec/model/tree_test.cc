#include "codec/model/tree.h"

#include <cstdint>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline codec {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Nodes = std::vector<uint32_t>;

Nodes Children(const Tree& tree, InstanceId id) {
  return {tree.children(id).begin(), tree.children(id).end()};
}

TEST(TreeTest, NumbersInPreorderAndKeepsSiblingOrder) {
  const auto [tree, ids] =
      Must(NumberInPreorder(Nodes{3, 3, kNoInstance, kNoInstance, 1}, Nodes{4, 1, 0, 3, 2}, 3));
  EXPECT_THAT(ids, ElementsAre(3, 1, 4, 0, 2));
  EXPECT_THAT(Children(tree, kNoInstance), ElementsAre(0, 4));
  EXPECT_THAT(Children(tree, 0), ElementsAre(1, 3));
  EXPECT_EQ(tree.descendant_count(0), 3);
  EXPECT_TRUE(tree.Contains(1, 2));
  EXPECT_FALSE(tree.Contains(1, 3));
}

TEST(TreeTest, LeavesOutACycle) {
  EXPECT_THAT(Must(NumberInPreorder(Nodes{1, 0, kNoInstance}, Nodes{0, 1, 2}, 9)).ids,
              ElementsAre(kNoInstance, kNoInstance, 0));
}

TEST(TreeTest, RefusesNestingPastTheLimit) {
  EXPECT_THAT(ErrorOf(NumberInPreorder(Nodes{kNoInstance, 0, 1}, Nodes{0, 1, 2}, 2)),
              HasSubstr("--max-depth"));
}

}  // namespace
}  // namespace gd::inline codec
