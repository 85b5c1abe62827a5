#include "diff/blob/fields.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/byte_reader.h"
#include "base/format.h"
#include "base/text.h"
#include "codec/binary/byte_writer.h"
#include "codec/blob/collision_groups.h"
#include "codec/blob/curve.h"
#include "codec/blob/localization.h"
#include "codec/blob/material_colors.h"
#include "codec/blob/style_properties.h"
#include "codec/blob/voxels.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"

namespace gd::inline diff {
namespace {

std::string FieldLabel(std::string_view name) {
  return IsIdentifier(name) ? std::string(name) : Quoted(name);
}

std::string FieldValueText(Value value) {
  std::string text;
  AppendValue(text, {"", value}, [](std::string&, InstanceId) {});
  return text;
}

// Material colours have a field for each material.

std::optional<BlobFields> MaterialColorFields(std::string_view blob) {
  const std::optional<MaterialColors> colors = DecodeMaterialColors(blob);
  if (!colors) return std::nullopt;
  BlobFields fields;
  for (uint8_t material = 0; const Color3uint8& color : *colors) {
    BlobField& field = fields[{std::string(1, static_cast<char>(material))}];
    field = {TerrainMaterialName(material++), FieldValueText({Type::kColor3uint8, &color})};
    AppendRaw(color, field.value);
  }
  return fields;
}

std::string MaterialColorsOf(const BlobFields& fields) {
  std::string blob;
  for (const auto& [id, field] : fields) blob += field.value;
  return blob;
}

// Collision groups have a field for each name, and for each pair of names. Their ids are left out,
// since two people who each add a group give it the same one.

constexpr std::string_view kCollides = "collides", kPassesThrough = "passes through";

FieldId GroupId(std::string_view name) { return {"group", std::string(name)}; }
FieldId GroupPairId(std::string_view a, std::string_view b) {
  return {"pair", std::string(std::min(a, b)), std::string(std::max(a, b))};
}

std::optional<BlobFields> CollisionGroupFields(std::string_view blob) {
  const auto groups = DecodeCollisionGroups(blob);
  if (!groups) return std::nullopt;
  BlobFields fields;
  for (const CollisionGroup& a : *groups) {
    fields[GroupId(a.name)] = {Concat("group ", FieldLabel(a.name))};
    for (const CollisionGroup& b : *groups) {
      if (b.name < a.name) continue;
      const std::string text(a.CollidesWith(b) ? kCollides : kPassesThrough);
      fields[GroupPairId(a.name, b.name)] = {
          Concat(FieldLabel(a.name), " with ", FieldLabel(b.name)),
          text,
          text,
          {GroupId(a.name), GroupId(b.name)},
          kCollides};
    }
  }
  return fields;
}

// Our groups keep their order, and theirs follow. As in Studio, the ids have no gaps.
std::optional<std::string> CollisionGroupsOf(const BlobFields& fields,
                                             const BlobVersions& versions) {
  std::vector<CollisionGroup> groups;
  for (const std::string_view blob : {versions.ours, versions.theirs}) {
    const auto side = DecodeCollisionGroups(blob);
    for (const CollisionGroup& group : *side) {
      if (fields.contains(GroupId(group.name)) &&
          std::ranges::count(groups, group.name, &CollisionGroup::name) == 0) {
        groups.push_back({group.name, static_cast<uint8_t>(groups.size()), ~0U});
      }
    }
  }
  if (groups.size() > kMaxCollisionGroupCount) return std::nullopt;
  for (CollisionGroup& a : groups) {
    for (const CollisionGroup& b : groups) {
      const auto pair = fields.find(GroupPairId(a.name, b.name));
      if (pair != fields.end() && pair->second.value == kPassesThrough) a.mask &= ~(1U << b.id);
    }
  }
  return EncodeCollisionGroups(groups);
}

// A curve has a field for each key, known by its time. The value is the tick and the key's bytes.

std::string CurvePointText(const CurvePoint& point) {
  std::string text;
  for (const float number : point.numbers) AppendNumber(text += text.empty() ? "" : ", ", number);
  if (point.numbers.size() > 1) text = Concat("quaternion (", text, ")");
  const std::string_view mode = EnumItemName("KeyInterpolationMode", point.interpolation);
  Append(text, " ", mode.empty() ? Concat("mode ", int{point.interpolation}) : std::string(mode));
  if (point.left_tangent != 0 || point.right_tangent != 0 || point.tangent_flags != 0) {
    AppendNumber(text += " with tangents ", point.left_tangent);
    AppendNumber(text += " and ", point.right_tangent);
  }
  return text;
}

std::optional<BlobFields> CurveFields(BlobKind kind, std::string_view blob) {
  const std::optional<Curve> curve = DecodeCurve(kind, blob);
  if (!curve) return std::nullopt;
  const bool has_markers = kind == BlobKind::kMarkerCurve;
  BlobFields fields;
  for (const auto& [tick, value] : curve->keys) {
    // These bits sort as the floats do.
    const auto bits = std::bit_cast<uint32_t>(tick);
    BlobField& field = fields[{Formatted("%08x", tick < 0 ? ~bits : bits | 1U << 31)}];
    field.name =
        Formatted("%s at %g s", has_markers ? "marker" : "key", tick / kCurveTicksPerSecond);
    field.text = has_markers ? Quoted(value) : CurvePointText(ReadCurvePoint(kind, value));
    AppendRaw(tick, field.value);
    field.value += value;
  }
  return fields;
}

std::optional<std::string> CurveOf(BlobKind kind, const BlobFields& fields,
                                   const BlobVersions& versions) {
  // We do not know that a key's bytes mean the same in two versions, so those are not mixed.
  std::set<uint32_t> curve_versions;
  for (const std::string_view blob : {versions.base, versions.ours, versions.theirs}) {
    const std::optional<Curve> side = DecodeCurve(kind, blob);
    if (!side->keys.empty()) curve_versions.insert(side->version);
  }
  if (curve_versions.size() > 1) return std::nullopt;
  Curve curve{curve_versions.empty() ? 0 : *curve_versions.begin()};
  for (const auto& [id, field] : fields) {
    ByteReader reader(field.value);
    curve.keys.push_back({reader.Read<float>(), reader.rest()});
  }
  return EncodeCurve(kind, curve);
}

// A localization table has a field for each entry. The entry owns one for each translation, and
// for each member that is not part of its id.

constexpr size_t kEntryIdSize = std::tuple_size_v<LocalizationId>;
constexpr const char* kEntryIdMembers[kEntryIdSize] = {"key", "source", "context"};

std::optional<BlobFields> LocalizationFields(std::string_view blob) {
  const std::optional<Localization> table = DecodeLocalization(blob);
  if (!table) return std::nullopt;
  BlobFields fields;
  size_t name_size = 0;
  for (const auto& [id, entry] : *table) {
    const FieldId entry_id(id.begin(), id.end());
    const auto& [key, source, context] = id;
    const std::string label = Concat(Quoted(key.empty() ? source : key),
                                     context.empty() ? "" : Concat(" in ", Quoted(context)));
    // Each field repeats its entry's id, which a long id could turn into far more than the blob.
    name_size += label.size() * (entry.members.size() + entry.translations.size());
    if (name_size > BlobExpansionLimit(blob)) return std::nullopt;
    fields[entry_id] = {Concat("entry ", label)};
    const auto add = [&](const char* part, const std::string& name, const std::string& text) {
      FieldId field_id = entry_id;
      field_id.insert(field_id.end(), {part, name});
      fields[field_id] = {Concat(Printable(name), " of ", label), Quoted(text), text, {entry_id}};
    };
    for (const auto& [name, text] : entry.members) {
      const size_t index = std::ranges::find(kEntryIdMembers, name) - kEntryIdMembers;
      if (index == kEntryIdSize || entry_id[index].empty()) add("member", name, text);
    }
    for (const auto& [locale, text] : entry.translations) add("translation", locale, text);
  }
  return fields;
}

std::string LocalizationOf(const BlobFields& fields) {
  Localization table;
  for (const auto& [id, field] : fields) {
    LocalizationEntry& entry = table[{id[0], id[1], id[2]}];
    if (id.size() > kEntryIdSize) {
      (id[kEntryIdSize] == "member" ? entry.members : entry.translations)[id.back()] = field.value;
      continue;
    }
    for (size_t i = 0; i < kEntryIdSize; ++i) {
      if (!id[i].empty()) entry.members[kEntryIdMembers[i]] = id[i];
    }
  }
  return EncodeLocalization(table);
}

// A style has a field for each property. The value is a blob of that property alone.

std::optional<BlobFields> StyleFields(std::string_view blob) {
  Arena arena;
  const auto properties = DecodeStyleProperties(blob, arena);
  if (!properties) return std::nullopt;
  BlobFields fields;
  for (const NamedValue& property : *properties) {
    fields[{std::string(property.name)}] = {FieldLabel(property.name),
                                            FieldValueText(property.value),
                                            EncodeStyleProperties({property})};
  }
  return fields;
}

std::string StyleOf(const BlobFields& fields) {
  Arena arena;
  std::vector<NamedValue> properties;
  for (const auto& [id, field] : fields) {
    properties.push_back(DecodeStyleProperties(field.value, arena)->front());
  }
  return EncodeStyleProperties(properties);
}

}  // namespace

bool BlobField::HasOwnersIn(const BlobFields& fields) const {
  return std::ranges::all_of(owners, [&](const FieldId& id) { return fields.contains(id); });
}

std::optional<BlobFields> DecodeFields(BlobKind kind, std::string_view blob) {
  if (IsCurve(kind)) return CurveFields(kind, blob);
  switch (kind) {
    case BlobKind::kMaterialColors:
      return MaterialColorFields(blob);
    case BlobKind::kCollisionGroups:
      return CollisionGroupFields(blob);
    case BlobKind::kLocalizationTable:
      return LocalizationFields(blob);
    case BlobKind::kStyleProperties:
      return StyleFields(blob);
    default:
      return std::nullopt;
  }
}

std::optional<std::string> EncodeFields(BlobKind kind, const BlobFields& fields,
                                        const BlobVersions& versions) {
  if (IsCurve(kind)) return CurveOf(kind, fields, versions);
  switch (kind) {
    case BlobKind::kMaterialColors:
      return MaterialColorsOf(fields);
    case BlobKind::kCollisionGroups:
      return CollisionGroupsOf(fields, versions);
    case BlobKind::kLocalizationTable:
      return LocalizationOf(fields);
    case BlobKind::kStyleProperties:
      return StyleOf(fields);
    default:
      return std::nullopt;
  }
}

}  // namespace gd::inline diff
