#include "golden/view/auto_joints.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "golden/schema/schema.h"

namespace gd::inline golden {
namespace {

constexpr std::string_view kSurfaceProperties[] = {"BackSurface", "BottomSurface", "FrontSurface",
                                                   "LeftSurface", "RightSurface",  "TopSurface"};

bool MakesJoints(Value surface) {
  if (!surface) return false;
  return surface.type() != Type::kEnum ||
         !EnumItemName("SurfaceType", surface.as<uint32_t>()).starts_with("Smooth");
}

bool IsUnanchored(Value anchored) {
  return !anchored || anchored.type() != Type::kBool || !anchored.as<bool>();
}

bool IsJoinable(const Table& table) {
  return table.class_name != "Terrain" && ClassSchema(table.class_name).IsA("BasePart");
}

size_t CountJoinableParts(const Document& document) {
  size_t count = 0;
  for (const Table& table : document.tables)
    count += IsJoinable(table) ? table.instances.size() : 0;
  return count;
}

// Whether a shown part has a value for the property, saved or by default, that passes the test.
bool AnyShownPart(const View& view, std::string_view property, bool (*test)(Value)) {
  Arena arena;
  for (const Table& table : view.document().tables) {
    if (!IsJoinable(table)) continue;
    const Column* column = table.Find(property);
    const Value fallback = ClassSchema(table.class_name).Default(property, arena);
    for (uint32_t row = 0; row < table.instances.size(); ++row) {
      const Value value = column != nullptr ? (*column)[row] : fallback;
      if (view.shown(table.instances[row]) && test(value)) return true;
    }
  }
  return false;
}

}  // namespace

bool HasExplicitAutoJoints(const Document& document) {
  return std::ranges::any_of(document.metadata, [](const auto& entry) {
    return entry.first == kExplicitAutoJoints && entry.second == "true";
  });
}

JointsDifference CompareAutoJoints(const View& old_view, const View& new_view) {
  const Document &old_file = old_view.document(), &new_file = new_view.document();
  const auto joins = [&](std::string_view name) {
    return AnyShownPart(new_view, name, MakesJoints);
  };
  if (old_file.encoding == Encoding::kGolden || new_file.encoding == Encoding::kGolden ||
      HasExplicitAutoJoints(old_file) == HasExplicitAutoJoints(new_file) ||
      CountJoinableParts(new_file) < 2 || std::ranges::none_of(kSurfaceProperties, joins)) {
    return JointsDifference::kNone;
  }
  const ViewOptions& options = new_view.options();
  const bool is_shown = std::ranges::count(options.ignore, kExplicitAutoJoints) == 0 &&
                        (options.raw || AnyShownPart(new_view, "Anchored", IsUnanchored));
  return is_shown ? JointsDifference::kShown : JointsDifference::kHidden;
}

}  // namespace gd::inline golden
