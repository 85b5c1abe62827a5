#include "diff/geometry/drift.h"

#include <limits>

#include "gtest/gtest.h"

namespace gd::inline diff {
namespace {

template <typename Cell>
Drift DriftOf(Type type, const Cell& before, const Cell& after) {
  return DriftBetween({type, &before}, {type, &after});
}

TEST(DriftTest, TellsRoundingFromASmallEdit) {
  EXPECT_EQ(DriftOf(Type::kFloat, 0.3F, 0.30000004F), Drift::kRounding);
  EXPECT_EQ(DriftOf(Type::kFloat, 0.3F, 0.3001F), Drift::kNone);
  EXPECT_EQ(DriftOf(Type::kFloat, 0.3F, std::numeric_limits<float>::infinity()), Drift::kNone);
  EXPECT_EQ(DriftOf<Vector3>(Type::kVector3, {4, 1, 2}, {4.00003F, 1, 2}), Drift::kRounding);
  EXPECT_EQ(DriftOf<CFrame>(Type::kCFrame, {{1, 2, 3}}, {{1, 2.00003F, 3}}), Drift::kRounding);
  EXPECT_EQ(DriftOf<CFrame>(Type::kCFrame, {{1, 2, 3}}, {{1, 2.001F, 3}}), Drift::kNone);
  EXPECT_EQ(DriftOf<UDim>(Type::kUDim, {0.5F, 0}, {0.5F, 1}), Drift::kNone);
  EXPECT_EQ(DriftOf(Type::kInt32, 7, 8), Drift::kNone);
}

TEST(DriftTest, AllowsOneColorStep) {
  EXPECT_EQ(DriftOf<Color3uint8>(Type::kColor3uint8, {163, 0, 9}, {162, 1, 9}), Drift::kColorStep);
  EXPECT_EQ(DriftOf<Color3uint8>(Type::kColor3uint8, {163, 0, 9}, {161, 0, 9}), Drift::kNone);
  EXPECT_EQ(DriftOf<Color3>(Type::kColor3, {1, 0, 0}, {254 / 255.0F, 0, 0}), Drift::kColorStep);
}

}  // namespace
}  // namespace gd::inline diff
