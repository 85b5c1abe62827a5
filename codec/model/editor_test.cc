#include "codec/model/editor.h"

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline codec {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Car { A, B, C }, where each child has Size 1 and points to the next, and C to A.
std::shared_ptr<const Document> Car() {
  DocumentEditor editor;
  editor.Set(editor.Add(kNoInstance, "Model"), "Name", Type::kString, std::string_view("Car"));
  for (const std::string_view name : {"A", "B", "C"}) {
    const InstanceId id = editor.Add(0, "Part");
    editor.Set(id, "Name", Type::kString, name);
    editor.Set(id, "Size", Type::kInt32, int32_t{1});
    editor.Set(id, "Next", Type::kRef, InstanceId{id % 3 + 1});
  }
  return std::make_shared<Document>(Must(std::move(editor).Finish()));
}

std::vector<std::string_view> Names(const Document& document) {
  std::vector<std::string_view> names(document.instance_count());
  for (InstanceId id = 0; id < names.size(); ++id) names[id] = document.name(id);
  return names;
}

TEST(EditorTest, SetsOneRowOfAUniformColumnAndLeavesTheSource) {
  const auto car = Car();
  DocumentEditor editor(car);
  editor.Set(2, "Size", Type::kInt32, int32_t{7});
  const Document result = Must(std::move(editor).Finish());
  EXPECT_EQ(result.tables.size(), 2);
  EXPECT_EQ(result.Find(1, "Size").as<int32_t>(), 1);
  EXPECT_EQ(result.Find(2, "Size").as<int32_t>(), 7);
  EXPECT_EQ(car->Find(2, "Size").as<int32_t>(), 1);
}

TEST(EditorTest, ReferencesFollowMovesAndLoseRemovedTargets) {
  DocumentEditor editor(Car());
  editor.Move(1, 3);
  editor.Remove(2);
  std::vector<InstanceId> ids;
  const Document result = Must(std::move(editor).Finish(&ids));
  EXPECT_THAT(Names(result), ElementsAre("Car", "C", "A"));
  EXPECT_THAT(ids, ElementsAre(0, 2, kNoInstance, 1));
  EXPECT_EQ(result.Find(1, "Next").as<InstanceId>(), 2);
  EXPECT_EQ(result.Find(2, "Next").as<InstanceId>(), kNoInstance);
}

TEST(EditorTest, AChangedShapeKeepsTheOtherProperties) {
  DocumentEditor editor(Car());
  editor.Set(1, "Size", Value());
  editor.SetClass(2, "Seat");
  editor.SetRank(3, 0.5);
  const Document result = Must(std::move(editor).Finish());
  EXPECT_THAT(Names(result), ElementsAre("Car", "C", "A", "B"));
  EXPECT_FALSE(result.Find(2, "Size"));
  EXPECT_EQ(result.class_name(3), "Seat");
  EXPECT_EQ(result.Find(3, "Next").as<InstanceId>(), 1);
}

TEST(EditorTest, RefusesACycle) {
  DocumentEditor editor(Car());
  editor.Move(0, 1);
  EXPECT_THAT(ErrorOf(std::move(editor).Finish()), HasSubstr("inside itself"));
}

}  // namespace
}  // namespace gd::inline codec
