#include "diff/geometry/motion.h"

#include <limits>
#include <optional>

#include "gtest/gtest.h"

namespace gd::inline diff {
namespace {

constexpr CFrame kDoor{{10, 0, 0}}, kKnob{{11, 2, 0}};
// A quarter turn about Y takes the X axis to -Z.
constexpr CFrame kTurnedDoor{{0, 5, 0}, {0, 0, 1, 0, 1, 0, -1, 0, 0}};

TEST(MotionTest, CarriesANeighbourAlong) {
  const Motion motion = *MotionBetween(kDoor, kTurnedDoor, 2);
  const CFrame knob = motion.Carry(kKnob);
  EXPECT_EQ(PositionOf(knob), (Triple{0, 9, -2}));
  EXPECT_EQ(knob.rotation, kTurnedDoor.rotation);
  EXPECT_TRUE(motion.Explains(kKnob, knob));
}

TEST(MotionTest, AllowsForRoundingButNotForANudgeOrATurn) {
  EXPECT_TRUE(Motion().Explains(kKnob, {{11.00003F, 2, 0}}));
  EXPECT_FALSE(Motion().Explains(kKnob, {{11.01F, 2, 0}}));
  EXPECT_FALSE(Motion().Explains(kKnob, {kKnob.position, kTurnedDoor.rotation}));
}

TEST(MotionTest, NothingLeadsToInfinity) {
  const CFrame lost{{std::numeric_limits<float>::infinity(), 0, 0}};
  EXPECT_FALSE(MotionBetween(kDoor, lost));
  EXPECT_FALSE(Motion().Explains(lost, lost));
}

TEST(MotionTest, OnlyAnEvenGrowthIsAScale) {
  EXPECT_EQ(ScaleBetween({4, 1, 2}, {6, 1.5F, 3}), 1.5);
  EXPECT_EQ(ScaleBetween({4, 1, 2}, {4.000001F, 1, 2}), 1);
  EXPECT_EQ(ScaleBetween({4, 1, 2}, {6, 1, 3}), std::nullopt);
  EXPECT_EQ(ScaleBetween({0, 0, 0}, {1, 1, 1}), std::nullopt);
}

}  // namespace
}  // namespace gd::inline diff
