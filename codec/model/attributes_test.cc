#include "codec/model/attributes.h"

#include <string_view>

#include "codec/model/rotation_ids.h"
#include "gtest/gtest.h"

namespace gd::inline codec {
namespace {

using namespace std::string_view_literals;

TEST(AttributesTest, EveryAttributeTypeReadsBackAndNoCutBlobPassesForWhole) {
  Arena arena;
  Attributes given, read;
  for (size_t i = 0; i < kTypeCount; ++i) {
    const auto type = static_cast<Type>(i);
    if (IsAttributeType(type) && !IsString(type))
      given.entries.push_back({TypeName(type), ZeroValue(type)});
  }
  given.entries.push_back({"Tween", Store(arena, Type::kTweenInfo, TweenInfo{1, 2, -3, 4, 5, 1})});
  given.entries.push_back(
      {"Frame", Store(arena, Type::kCFrame, CFrame{{1, 2, 3}, {1, 1e-9F, 0, 0, 1, 0, 0, 0, 1}})});
  const std::string_view blob = EncodeAttributes(given, arena);
  DecodeAttributes(blob, arena, read);
  ASSERT_EQ(read.entries.size(), given.entries.size());
  for (size_t i = 0; i < given.entries.size(); ++i) {
    EXPECT_TRUE(Identical(read.entries[i].value, given.entries[i].value)) << given.entries[i].name;
  }
  for (size_t size = 4; size < blob.size(); ++size) {
    DecodeAttributes(blob.substr(0, size), arena, read);
    ASSERT_GT(read.unread_count, 0);
    ASSERT_EQ(EncodeAttributes(read, arena), blob.substr(0, size));
  }
}

TEST(AttributesTest, KeepsTheRestFromAnUnknownTypeAndMapsOnlyInstances) {
  constexpr std::string_view kBlob =
      "\3\0\0\0\1\0\0\0%\4%\0\0\0\1\0\0\0r%\7\0\0\0\1\0\0\0u\x7Fxyz"sv;
  Arena arena;
  Attributes read;
  DecodeAttributes(
      MapAttributeReferences(kBlob, [](uint32_t id) { return id + 1; }, arena), arena, read);
  ASSERT_EQ(read.entries.size(), 2);
  EXPECT_EQ(read.entries[0].value.as<int32_t>(), '%');
  EXPECT_EQ(read.entries[1].value.as<InstanceId>(), 8);
  EXPECT_EQ(read.unread, "\1\0\0\0u\x7Fxyz"sv);
  EXPECT_EQ(read.unread_count, 1);
}

TEST(RotationIdsTest, TwentyFourAreDefinedAndAllReadBack) {
  int defined = 0;
  for (int id = 1; id < 256; ++id) {
    EXPECT_EQ(RotationIdOf(CFrameOfRotationId(id)), id);
    defined += CFrameOfRotationId(id).undefined_rotation_id == 0;
  }
  EXPECT_EQ(defined, 24);
}

}  // namespace
}  // namespace gd::inline codec
