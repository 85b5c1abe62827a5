#include "golden/generate/builder_edits.h"

#include <cstdint>
#include <memory>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "golden/generate/resave.h"
#include "golden/generate/studio_commands.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline golden {
namespace {

constexpr InstanceId kCar = 0, kWheel = 1, kGarage = 4;

// A car, which holds two wheels and a script, and an empty folder.
std::shared_ptr<const Document> CarAndGarage(Random& random) {
  StudioCommands studio(std::make_shared<Document>(), random);
  const InstanceId car = studio.Insert(kNoInstance, "Model", "Car");
  for (const float x : {2.0f, 6.0f}) {
    const InstanceId wheel = studio.Insert(car, "Part", "Wheel");
    studio.editor().Set(wheel, "CFrame", Type::kCFrame, CFrame{{x, 1, 0}});
    studio.editor().Set(wheel, "size", Type::kVector3, Vector3{1, 2, 2});
  }
  studio.editor().Set(car, "PrimaryPart", Type::kRef, kWheel);
  studio.editor().Set(studio.Insert(car, "Script", "Drive"), "Source", Type::kString,
                      std::string_view("go()\n"));
  studio.Insert(kNoInstance, "Folder", "Garage");
  return std::make_shared<Document>(Must(std::move(studio.editor()).Finish()));
}

uint64_t SavedId(const Document& document, InstanceId id) {
  return document.Find(id, "UniqueId").as<UniqueId>().random;
}

TEST(BuilderEditsTest, ACopyComesLastWithNewIdsAndItsOwnReferences) {
  Random random(1);
  const auto before = CarAndGarage(random);
  StudioCommands studio(before, random);
  studio.Paste(kCar, kNoInstance);
  const Document after = Must(std::move(studio.editor()).Finish());
  const InstanceId copy = kGarage + 1;
  EXPECT_EQ(after.name(copy), "Car");
  EXPECT_EQ(after.Find(copy, "PrimaryPart").as<InstanceId>(), copy + 1);
  EXPECT_EQ(SavedId(after, kWheel), SavedId(*before, kWheel));
  EXPECT_NE(SavedId(after, copy + 1), SavedId(*before, kWheel));
}

TEST(BuilderEditsTest, ToolsTurnAndScaleAboutTheirCenter) {
  Arena arena;
  const ToolMotion motion{.center = {1, 0, 0}, .cosine = 0, .sine = 1, .scale = 2};
  const NamedValue saved{"CFrame", Store(arena, Type::kCFrame, CFrame{{4, 1, 0}})};
  const CFrame part = motion.Carried("Part", saved, arena).as<CFrame>();
  EXPECT_EQ((std::vector{part.position.x, part.position.y, part.position.z, part.rotation[6]}),
            (std::vector<float>{1, 2, -6, -1}));
  EXPECT_EQ(motion.Carried("Attachment", saved, arena).as<CFrame>().position.x, 8);
}

TEST(BuilderEditsTest, TheTrueIdentitiesAgreeWithTheIdsAndEveryKindOccurs) {
  std::set<std::string_view> kinds;
  for (uint64_t seed = 0; seed < 100 + Trials(200); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto before = CarAndGarage(random);
    const Revision revision =
        Must(PlantBuilderEdits(*Must(View::Create(before, {})), {.count = 3}, random));
    bool renews_an_id = false;
    for (const BuilderEdit& edit : revision.edits) {
      kinds.insert(edit.kind);
      renews_an_id |= edit.kind == "change_class";
    }
    for (InstanceId old_id = 0; old_id < before->instance_count() && !renews_an_id; ++old_id) {
      for (InstanceId id = 0; id < revision.document->instance_count(); ++id) {
        ASSERT_EQ(SavedId(*revision.document, id) == SavedId(*before, old_id),
                  revision.new_ids[old_id] == id);
      }
    }
  }
  EXPECT_EQ(kinds.size(), BuilderEditKinds().size());
}

TEST(BuilderEditsTest, ASaveRenewsIdsAndDriftsOnlyByRounding) {
  Random random(2);
  const auto before = CarAndGarage(random);
  EXPECT_NE(SavedId(*WithNewIds(before, random), kWheel), SavedId(*before, kWheel));
  EXPECT_FALSE(WithoutIds(before)->Find(kWheel, "UniqueId"));
  int drifted = 0;
  for (int save = 0; save < 20; ++save) {
    const float x = WithDrift(before, random)->Find(kWheel, "CFrame").as<CFrame>().position.x;
    EXPECT_NEAR(x, 2, 4e-5);
    drifted += x != 2;
  }
  EXPECT_GT(drifted, 0);
}

}  // namespace
}  // namespace gd::inline golden
