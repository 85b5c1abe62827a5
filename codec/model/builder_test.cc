#include "codec/model/builder.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "gtest/gtest.h"

namespace gd::inline codec {
namespace {

TEST(DocumentBuilderTest, SharesATableAmongEqualShapesAndACellAmongEqualValues) {
  DocumentBuilder builder;
  const int32_t same = 7;
  for (int32_t i = 0; i < 100; ++i) {
    const int32_t late = i < 50 ? 0 : i;
    std::vector<NamedValue> properties = {{"Same", {Type::kInt32, &same}},
                                          {"Late", {Type::kInt32, &late}}};
    if (i % 10 == 9) properties.push_back({"Same", {Type::kInt32, &i}});
    builder.Add(i == 0 ? kNoInstance : 0, "Part", properties);
  }
  const Document document = std::move(builder).Finish();
  EXPECT_EQ(document.tables.size(), 2);
  EXPECT_TRUE(document.table_of(0).Find("Same")->uniform());
  EXPECT_EQ(document.tree.descendant_count(0), 99);
  for (int32_t i = 0; i < 100; ++i) {
    EXPECT_EQ(document.Find(i, "Late").as<int32_t>(), i < 50 ? 0 : i);
    EXPECT_EQ(document.Find(i, "Same").as<int32_t>(), i % 10 == 9 ? i : same);
  }
}

}  // namespace
}  // namespace gd::inline codec
