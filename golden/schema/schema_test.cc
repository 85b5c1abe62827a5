#include "golden/schema/schema.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "base/text.h"
#include "gmock/gmock.h"
#include "golden/schema/tables.h"
#include "gtest/gtest.h"

namespace gd::inline golden {
namespace {

using schema_tables::ClassRecord;
using schema_tables::DefaultRecord;
using schema_tables::EnumRecord;
using schema_tables::ItemRecord;
using schema_tables::kClasses;
using schema_tables::kDefaults;
using schema_tables::kEnums;
using schema_tables::kItems;
using schema_tables::kNoClass;
using schema_tables::kProperties;
using schema_tables::PropertyRecord;
using schema_tables::Text;
using ::testing::ElementsAre;
using namespace std::string_view_literals;

TEST(SchemaTest, KnowsClasses) {
  EXPECT_EQ(ClassSchema("Part").superclass(), "FormFactorPart");
  EXPECT_TRUE(ClassSchema("Part").IsA("BasePart"));
  EXPECT_FALSE(ClassSchema("Folder").IsA("BasePart"));
  EXPECT_TRUE(ClassSchema("Lighting").is_service());
  EXPECT_FALSE(ClassSchema("Model").is_service());
}

TEST(SchemaTest, AnUnknownClassIsAnInstance) {
  const ClassSchema schema("Hologram");
  EXPECT_FALSE(schema.known());
  EXPECT_EQ(schema.superclass(), "Instance");
  EXPECT_TRUE(schema.Find("Tags"));
  EXPECT_FALSE(schema.Find("Size"));
  Arena arena;
  for (const std::string_view name : {"Archivable", "Capabilities", "Sandboxed", "Tags"}) {
    EXPECT_TRUE(schema.Default(name, arena)) << name;
  }
}

TEST(SchemaTest, FindsAPropertyByAnySpelling) {
  for (const std::string_view spelling : {"Color", "Color3uint8"}) {
    const PropertySchema color = ClassSchema("WedgePart").Find(spelling).value();
    EXPECT_EQ(color.name, "Color");
    EXPECT_EQ(color.saved_name, "Color3uint8");
    EXPECT_EQ(color.type, Type::kColor3uint8);
    EXPECT_TRUE(color.saved && color.readable);
  }
  EXPECT_EQ(ClassSchema("Part").Find("shape")->enum_name, "PartType");
  EXPECT_EQ(ClassSchema("Script").Find("Source")->type, Type::kProtectedString);
  EXPECT_EQ(ClassSchema("Humanoid").Find("Health_XML")->name, "Health");
  EXPECT_THAT(ClassSchema("MeshPart").Find("MeshID")->successors, ElementsAre("MeshContent"));
  EXPECT_FALSE(ClassSchema("Terrain").Find("SmoothGrid")->readable);
}

TEST(SchemaTest, DefaultsAreForEachClass) {
  Arena arena;
  EXPECT_EQ(ClassSchema("Part").Default("TopSurface", arena).as<uint32_t>(), 3);
  EXPECT_EQ(ClassSchema("MeshPart").Default("TopSurface", arena).as<uint32_t>(), 0);
  EXPECT_EQ(ClassSchema("Part").Default("Size", arena).as<Vector3>().y, 1.2f);
  EXPECT_EQ(ClassSchema("Model").Default("Scale", arena).as<float>(), 1);
  EXPECT_EQ(ClassSchema("TextLabel").Default("Text", arena).bytes(), "Label");
  EXPECT_EQ(ClassSchema("TextLabel").Default("FontFace", arena).as<Font>().weight, 400);
  EXPECT_EQ(ClassSchema("Beam").Default("Color", arena).as<ColorSequence>()[1].time, 1);
  EXPECT_EQ(ClassSchema("Terrain").Default("MaterialColors", arena).bytes().size(), 69);
  EXPECT_FALSE(ClassSchema("Part").Default("Name", arena));
}

TEST(SchemaTest, EveryDefaultAndSuccessorFitsItsProperty) {
  for (const ClassRecord& record : kClasses) {
    const ClassSchema schema(Text(record.name));
    for (const DefaultRecord& value :
         kDefaults.subspan(record.first_default, record.default_count)) {
      const auto property = schema.Find(Text(value.name));
      if (!property || HasViews(property->type)) continue;
      EXPECT_EQ(value.size, CellSize(property->type)) << Text(record.name) << Text(value.name);
    }
    for (const PropertyRecord& own :
         kProperties.subspan(record.first_property, record.property_count)) {
      const auto property = schema.Find(Text(own.name));
      ASSERT_TRUE(property) << Text(own.name);
      for (const std::string_view name : property->successors) {
        EXPECT_EQ(schema.Find(name).value().migration, Migration::kNone) << name;
      }
    }
  }
}

TEST(SchemaTest, NamesEnumItemsBothWays) {
  EXPECT_EQ(EnumItemName("Material", 1088), "Metal");
  EXPECT_EQ(EnumItemValue("Material", "Metal"), 1088);
  EXPECT_EQ(EnumItemName("Material", 9999), "");
  EXPECT_FALSE(EnumItemValue("Flavour", "Metal"));
}

TEST(MigrateTest, GivesTheSuccessorsValue) {
  Arena arena;
  const auto migrate = [&](Migration migration, Type type, const auto& cell) {
    return Migrate(migration, Store(arena, type, cell), arena);
  };
  const Font font = migrate(Migration::kFontToFontFace, Type::kEnum, 19).as<Font>();
  EXPECT_EQ(font.family, "rbxasset://fonts/families/GothamSSm.json");
  EXPECT_EQ(font.weight, 700);
  EXPECT_EQ(migrate(Migration::kBrickColorToColor, Type::kInt32, 21).as<Color3uint8>().r, 196);
  EXPECT_EQ(migrate(Migration::kFontSizeToTextSize, Type::kEnum, 10).as<float>(), 28);
  EXPECT_EQ(migrate(Migration::kAssetIdToContent, Type::kInt32, 7).as<Content>().uri,
            "rbxassetid://7");
  EXPECT_EQ(migrate(Migration::kContentIdToContent, Type::kString, ""sv).as<Content>().kind,
            Content::kNone);
  EXPECT_EQ(migrate(Migration::kIgnoreGuiInsetToScreenInsets, Type::kBool, true).as<uint32_t>(),
            EnumItemValue("ScreenInsets", "DeviceSafeInsets"));
  EXPECT_EQ(migrate(Migration::kCollisionGroupsToData, Type::kString, "Default^0^1"sv).bytes(),
            ClassSchema("Workspace").Default("CollisionGroupData", arena).bytes());

  EXPECT_FALSE(migrate(Migration::kFontToFontFace, Type::kEnum, 100));
  EXPECT_FALSE(migrate(Migration::kBrickColorToColor, Type::kBrickColor, 4));
  EXPECT_FALSE(migrate(Migration::kCollisionGroupsToData, Type::kString, "Default^x"sv));
}

// What stored goldens rely on: the answers of today's lookups about all that the releases of the
// database up to `last_release` knew. Later classes, properties and items are left out, unless they
// change one of those answers.
class Fingerprints {
 public:
  explicit Fingerprints(uint8_t last_release) : last_release_(last_release) {
    for (const ClassRecord& record : kClasses) {
      if (record.release <= last_release_) {
        AddClass(record);
      } else {
        AddLaterClass(ClassSchema(Text(record.name)));
      }
    }
    AddEnums();
    AddConversions();
  }

  // Apart, so that a failure says where to look.
  uint64_t classes = 0, properties = 0, defaults = 0, migrations = 0, enums = 0;

 private:
  // FNV-1a.
  template <typename... Pieces>
  static void Add(uint64_t& hash, const Pieces&... pieces) {
    for (const char c : (Concat(pieces, "\n") + ...)) {
      hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
    }
  }

  template <typename Keypoint>
  static std::string BytesOf(std::span<const Keypoint> keypoints) {
    return {reinterpret_cast<const char*>(keypoints.data()), keypoints.size_bytes()};
  }

  static std::string BytesOf(Value value) {
    if (!value) return "(none)";
    if (IsString(value.type())) return std::string(value.bytes());
    switch (value.type()) {
      case Type::kContent:
        return std::string(value.as<Content>().uri);
      case Type::kFont:
        return Concat(value.as<Font>().family, value.as<Font>().weight, value.as<Font>().style);
      case Type::kNumberSequence:
        return BytesOf(value.as<NumberSequence>());
      case Type::kColorSequence:
        return BytesOf(value.as<ColorSequence>());
      default:
        EXPECT_FALSE(HasViews(value.type())) << TypeName(value.type());
        return {static_cast<const char*>(value.cell()), CellSize(value.type())};
    }
  }

  // Each name under which the class finds a property, and whether a frozen release has it.
  std::map<std::string_view, bool> SpellingsOf(const ClassRecord& record) const {
    std::map<std::string_view, bool> spellings;
    for (const ClassRecord* owner = &record;; owner = &kClasses[owner->superclass]) {
      for (const auto& own : kProperties.subspan(owner->first_property, owner->property_count)) {
        spellings[Text(own.name)] |= own.release <= last_release_;
      }
      if (owner->superclass == kNoClass) return spellings;
    }
  }

  void AddClass(const ClassRecord& record) {
    const std::string_view name = Text(record.name);
    const ClassSchema schema(name);
    Add(classes, name, schema.superclass(), schema.is_service());
    const std::map<std::string_view, bool> spellings = SpellingsOf(record);
    const auto is_frozen = [&](std::string_view spelling) { return spellings.at(spelling); };
    for (const auto& [spelling, was_known] : spellings) {
      const PropertySchema property = schema.Find(spelling).value();
      // A later name counts if it gives a value to a frozen property.
      if (was_known || is_frozen(property.name)) {
        Add(properties, name, spelling, property.name, property.saved_name, TypeName(property.type),
            property.enum_name, property.saved, property.readable);
        Add(defaults, name, spelling, BytesOf(schema.Default(spelling, arena_)));
      }
      for (const std::string_view successor : property.successors) {
        if (!was_known && !is_frozen(successor)) continue;
        Add(migrations, name, spelling, successor, static_cast<int>(property.migration));
      }
    }
  }

  // While it was unknown, its goldens left out the defaults of Instance.
  void AddLaterClass(const ClassSchema& schema) {
    if (!schema.IsA("Instance")) return;  // No file holds any other object.
    const ClassSchema unknown("");
    const auto instance = std::ranges::find(
        kClasses, "Instance", [](const ClassRecord& record) { return Text(record.name); });
    for (const auto& [spelling, was_known] : SpellingsOf(*instance)) {
      const Value value = unknown.Default(spelling, arena_);
      if (was_known && value && BytesOf(schema.Default(spelling, arena_)) != BytesOf(value)) {
        Add(defaults, spelling);
      }
    }
  }

  void AddEnums() {
    for (const EnumRecord& record : kEnums) {
      const std::string_view name = Text(record.name);
      for (const ItemRecord& item : kItems.subspan(record.first_item, record.item_count)) {
        if (item.release > last_release_) continue;
        Add(enums, name, Text(item.name), EnumItemValue(name, Text(item.name)).value(),
            EnumItemName(name, item.value));
      }
    }
  }

  // The tables behind the migrations of numbers, whose highest is a BrickColor.
  void AddConversions() {
    for (const Migration migration : {Migration::kBrickColorToColor, Migration::kBrickColorToColor3,
                                      Migration::kFontToFontFace, Migration::kFontSizeToTextSize}) {
      for (int32_t number = 0; number < 2000; ++number) {
        Add(migrations, BytesOf(Migrate(migration, Value(Type::kInt32, &number), arena_)));
      }
    }
  }

  uint8_t last_release_;
  Arena arena_;
};

// If this fails, stored goldens would change their meaning: undo the change, and leave the numbers.
// After appending a release to the generator, add a test like it for that release.
TEST(SchemaTest, KeepsTheMeaningOfStoredGoldens) {
  const Fingerprints frozen(6);
  EXPECT_EQ(frozen.classes, 5717307823586336488u);
  EXPECT_EQ(frozen.properties, 16661194214098107950u);
  EXPECT_EQ(frozen.defaults, 3802906157890127664u);
  EXPECT_EQ(frozen.migrations, 7508185986062358218u);
  EXPECT_EQ(frozen.enums, 12334177360954521475u);
}

}  // namespace
}  // namespace gd::inline golden
