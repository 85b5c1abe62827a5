#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/read/decode_model.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/invariants/check_document.h"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline codec {
namespace {

using namespace std::string_view_literals;

Document Load(const std::string& path, unsigned threads = 1) {
  const auto bytes = std::make_shared<std::string>(ReadTestFile(SharedPath(path)));
  return Must(DecodeModel(*bytes, bytes, {.execution = {threads}}));
}

TEST(CorpusTest, EveryFileDecodesToItsListedInstancesOnAnyNumberOfThreads) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  const std::vector<std::string> lines =
      absl::StrSplit(ReadTestFile(SharedPath("corpus/MANIFEST.tsv")), '\n', absl::SkipEmpty());
  ASSERT_GT(lines.size(), 1);
  const std::vector<std::string> tried = SharedModels("corpus");
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string> fields = absl::StrSplit(lines[i], '\t');
    if (!RunsEveryTrial() && !std::ranges::binary_search(tried, SharedPath("corpus/" + fields[0])))
      continue;
    SCOPED_TRACE(fields[0]);
    const Document document = Load("corpus/" + fields[0]);
    EXPECT_EQ(Concat(document.instance_count()), fields[7]);
    EXPECT_EQ(ErrorOf(CheckDocument(document)), "");
    EXPECT_THAT(document.warnings, testing::IsEmpty());
    EXPECT_TRUE(SameInstances(document, Load("corpus/" + fields[0], 4)));
  }
}

// Expected values are those that each model's README states.
class StatedValuesTest : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { GD_SKIP_WITHOUT_SHARED_FILES(); }

  static std::string Path(std::string_view model) {
    return Concat("vectors/rbx-test-files/models/", model, "/", GetParam());
  }
  void Open(std::string_view model) { document_ = Load(Path(model)); }

  // Whether some instance has the value. A name that starts with @ is an attribute's.
  template <typename Cell>
  bool Has(std::string_view name, Type type, const Cell& cell) {
    for (InstanceId id = 0; id < document_.instance_count(); ++id) {
      if (Holds(document_.Find(id, name), type, cell)) return true;
      if (!name.starts_with('@')) continue;
      Attributes attributes;
      DecodeAttributes(document_.Find(id, kAttributesProperty).bytes(), document_.arena,
                       attributes);
      for (const NamedValue& entry : attributes.entries) {
        if (entry.name == name.substr(1) && Holds(entry.value, type, cell)) return true;
      }
    }
    return false;
  }

  Document document_;
};

INSTANTIATE_TEST_SUITE_P(Encodings, StatedValuesTest, testing::Values("binary.rbxm", "xml.rbxmx"));

TEST_P(StatedValuesTest, Properties) {
  const auto expect = [&](std::string_view model, std::string_view name, Type type,
                          const auto& cell) {
    Open(model);
    EXPECT_TRUE(Has(name, type, cell)) << model << " " << name;
  };
  expect("funny-numbervalue", "Value", Type::kDouble, 1.23456);
  expect("funny-uipadding", "PaddingTop", Type::kUDim, UDim{-13.37F, -42});
  expect("three-uigridlayouts", "CellSize", Type::kUDim2, UDim2{{0.6F, -1200}, {-0.7F, 1000}});
  expect("three-unique-frames", "AnchorPoint", Type::kVector2, Vector2{0.3F, 0.4F});
  expect("three-unique-frames", "BorderSizePixel", Type::kInt32, 3);
  expect("three-vector3values", "Value", Type::kVector3, Vector3{0.15625F, -0.15625F, 0.1F});
  expect("three-color3values", "Value", Type::kColor3, Color3{0, 80.F / 255, 127.F / 255});
  expect("two-cframevalues", "Value", Type::kCFrame,
         CFrame{{1, 2, 3}, {4, 5, 6, -1, -2, -3, -4, -5, -6}});
  expect("cframe-case-mixture", "Value", Type::kCFrame, CFrame{{}, {1, 0, 0, 0, 0, -1, 0, 1, 0}});
  expect("two-imagebuttons", "SliceCenter", Type::kRect, Rect{{0, 1}, {5, 6}});
  expect("two-particleemitters", "Lifetime", Type::kNumberRange, NumberRange{-20.2F, 10.1F});
  expect("two-ray-values", "Value", Type::kRay, Ray{{1, 2, 3}, {-4, -5, -6}});
  expect("two-terrainregions", "ExtentsMin", Type::kVector3int16, Vector3int16{-1337, -100, -9001});
  expect("number-values-with-security-capabilities", "Capabilities", Type::kSecurityCapabilities,
         uint64_t{2882400000});
  expect("physical-properties-acoustics", "CustomPhysicalProperties", Type::kPhysicalProperties,
         PhysicalProperties{3, 0.25, 0.5, 0.125, 1, 0.25, 0.5});
  expect("content-mixed", "ImageContent", Type::kContent,
         Content{"rbxasset://textures/SpawnLocation.png", Content::kUri});
  expect("optionalcoordinateframe-models", "WorldPivotData", Type::kOptionalCFrame,
         OptionalCFrame{});
  expect("ref-child", "Value", Type::kRef, InstanceId{1});
  expect("ref-parent", "Value", Type::kRef, InstanceId{0});
  const std::array<NumberKeypoint, 3> peak = {{{0, 0, 0}, {0.5, 1, 0}, {1, 0, 0}}};
  expect("three-uigradients", "Transparency", Type::kNumberSequence, NumberSequence(peak));
  const std::array<ColorKeypoint, 3> colors = {
      {{0, {1, 0, 0}, 0}, {0.5, {0, 1, 0}, 0}, {1, {0, 0, 1}, 0}}};
  expect("three-beams", "Color", Type::kColorSequence, ColorSequence(colors));

  expect("attributes", "@Boolean", Type::kBool, true);
  expect("attributes", "@BrickColor", Type::kBrickColor, 1004U);
  expect("attributes", "@ColorSequence", Type::kColorSequence, ColorSequence(colors));
  expect("attributes", "@Number", Type::kDouble, 12345.0);
  expect("attributes", "@Infinity", Type::kDouble, HUGE_VAL);
  expect("attributes", "@NumberRange", Type::kNumberRange, NumberRange{5, 10});
  expect("attributes", "@Rect", Type::kRect, Rect{{1, 2}, {3, 4}});
  expect("attributes", "@String", Type::kString, "Hello, world!"sv);
  expect("attributes", "@UDim2", Type::kUDim2, UDim2{{0.5, 10}, {0.7F, 30}});
  expect("attributes", "@Vector3", Type::kVector3, Vector3{1, 2, 3});
  expect("folder-with-enum-attribute", "@AnEnumValue", Type::kEnumItem, EnumItem{"Material", 512});
  Open("tags");
  EXPECT_THAT(DecodeTags(document_.Find(0, kTagsProperty).bytes()),
              testing::UnorderedElementsAre("My", "Cool", "Tags"));
}

TEST_P(StatedValuesTest, EachInstanceIsNamedForItsFlags) {
  const auto expect = [&](std::string_view model, std::string_view property,
                          const std::vector<std::string_view>& flags) {
    Open(model);
    ASSERT_EQ(document_.instance_count(), 1U << flags.size());
    for (InstanceId id = 0; id < document_.instance_count(); ++id) {
      for (size_t bit = 0; bit < flags.size(); ++bit) {
        EXPECT_EQ((document_.Find(id, property).as<uint8_t>() >> bit & 1) != 0,
                  document_.name(id).find(flags[bit]) != std::string_view::npos);
      }
    }
  };
  expect("axes", "Axes", {"X", "Y", "Z"});
  expect("faces", "Faces", {"Right", "Top", "Back", "Left", "Bottom", "Front"});
}

TEST_P(StatedValuesTest, AttributesEncodeToStudiosBytes) {
  for (const char* model :
       {"attributes", "folder-with-cframe-attributes", "folder-with-font-attribute"}) {
    Open(model);
    const std::string_view blob = document_.Find(0, kAttributesProperty).bytes();
    Attributes attributes;
    DecodeAttributes(blob, document_.arena, attributes);
    EXPECT_EQ(attributes.unread, "");
    EXPECT_EQ(EncodeAttributes(attributes, document_.arena), blob) << model;
  }
}

TEST_P(StatedValuesTest, SmallFilesSurviveDamage) {
  for (const char* model :
       {"ref-child", "attributes", "two-ray-values", "optionalcoordinateframe-models"}) {
    std::string file = ReadTestFile(SharedPath(Path(model)));
    file.erase(file.rfind('>') + 1);
    EXPECT_EQ(ErrorOf(CheckDamagedCopies(file)), "") << model;
    if (!RunsEveryTrial()) break;
  }
}

}  // namespace
}  // namespace gd::inline codec
