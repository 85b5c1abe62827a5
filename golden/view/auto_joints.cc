#include "golden/view/auto_joints.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "golden/schema/schema.h"

namespace gd {
namespace {

constexpr std::string_view kSurfaceProperties[] = {"BackSurface", "BottomSurface", "FrontSurface",
                                                   "LeftSurface", "RightSurface",  "TopSurface"};

bool MakesJoints(Value surface) {
  if (!surface) return false;
  return surface.type() != Type::kEnum ||
         !EnumItemName("SurfaceType", surface.as<uint32_t>()).starts_with("Smooth");
}

bool MayGainJoints(const View& view) {
  Arena arena;
  size_t part_count = 0;
  bool has_surface = false;
  for (const Table& table : view.document().tables) {
    const ClassSchema schema(table.class_name);
    if (!schema.IsA("BasePart") || table.class_name == "Terrain") continue;
    part_count += table.instances.size();
    for (const std::string_view name : kSurfaceProperties) {
      const Column* column = table.Find(name);
      const Value fallback = schema.Default(name, arena);
      for (uint32_t row = 0; row < table.instances.size() && !has_surface; ++row) {
        has_surface = view.shown(table.instances[row]) &&
                      MakesJoints(column != nullptr ? (*column)[row] : fallback);
      }
    }
  }
  return has_surface && part_count > 1;
}

}  // namespace

bool HasExplicitAutoJoints(const Document& document) {
  return std::ranges::any_of(document.metadata, [](const auto& entry) {
    return entry.first == kExplicitAutoJoints && entry.second == "true";
  });
}

bool DifferInAutoJoints(const View& old_view, const View& new_view) {
  const Document &old_file = old_view.document(), &new_file = new_view.document();
  return old_file.encoding != Encoding::kGolden && new_file.encoding != Encoding::kGolden &&
         HasExplicitAutoJoints(old_file) != HasExplicitAutoJoints(new_file) &&
         std::ranges::count(new_view.options().ignore, kExplicitAutoJoints) == 0 &&
         MayGainJoints(new_view);
}

}  // namespace gd
