#include "codec/binary/column_writer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codec/binary/byte_writer.h"
#include "codec/binary/format.h"
#include "codec/model/convert.h"
#include "codec/model/rotation_ids.h"

namespace gd::inline codec {
namespace {

// One property's cells, in the order in which the class's instances are written.
struct Cells {
  std::span<const Location> rows;
  std::span<const Column> columns;  // By table.

  size_t size() const { return rows.size(); }

  // The field at `offset` in a cell.
  template <typename T>
  T Get(size_t index, size_t offset = 0) const {
    const Column& column = columns[rows[index].table];
    T field;
    std::memcpy(&field, column.cells + size_t{rows[index].row} * column.stride + offset, sizeof(T));
    return field;
  }
};

// An interleaved array of one field of each cell.
template <typename Field, typename ToWord>
void AppendField(Cells cells, size_t offset, ToWord to_word, std::string& out) {
  AppendInterleaved(
      cells.size(), [=](size_t i) { return to_word(cells.Get<Field>(i, offset)); }, out);
}
template <typename Word>
void AppendUnsigned(Cells cells, size_t offset, std::string& out) {
  AppendField<Word>(cells, offset, [](Word word) { return word; }, out);
}
template <typename Signed>
void AppendSigned(Cells cells, size_t offset, std::string& out) {
  AppendField<Signed>(cells, offset, [](Signed number) { return Zigzag(number); }, out);
}
// An array for each of `count` adjacent floats. They move as integers, so a NaN keeps its bits.
void AppendFloats(Cells cells, size_t offset, size_t count, std::string& out) {
  for (size_t i = 0; i < count; ++i) {
    AppendField<uint32_t>(
        cells, offset + i * sizeof(float), [](uint32_t bits) { return std::rotl(bits, 1); }, out);
  }
}

// The types whose columns are planes, each of one byte from every row. False for another type.
bool AppendPlanes(Type type, Cells cells, const SharedStrings& shared_strings, std::string& out) {
  switch (type) {
    case Type::kBool:
    case Type::kFaces:
    case Type::kAxes:
    case Type::kColor3uint8:
      for (size_t i = 0; i < CellSize(type); ++i) AppendUnsigned<uint8_t>(cells, i, out);
      return true;
    case Type::kInt32:
      AppendSigned<int32_t>(cells, 0, out);
      return true;
    case Type::kInt64:
    case Type::kSecurityCapabilities:
      AppendSigned<int64_t>(cells, 0, out);
      return true;
    case Type::kEnum:
    case Type::kBrickColor:
      AppendUnsigned<uint32_t>(cells, 0, out);
      return true;
    case Type::kFloat:
    case Type::kVector2:
    case Type::kVector3:
    case Type::kColor3:
    case Type::kRect:
      AppendFloats(cells, 0, CellSize(type) / sizeof(float), out);
      return true;
    case Type::kUDim:
    case Type::kUDim2:
      for (size_t at = 0; at < CellSize(type); at += sizeof(UDim)) AppendFloats(cells, at, 1, out);
      for (size_t at = 0; at < CellSize(type); at += sizeof(UDim)) {
        AppendSigned<int32_t>(cells, at + offsetof(UDim, offset), out);
      }
      return true;
    case Type::kUniqueId:
      AppendUnsigned<uint32_t>(cells, offsetof(UniqueId, index), out);
      AppendUnsigned<uint32_t>(cells, offsetof(UniqueId, time), out);
      AppendField<uint64_t>(
          cells, offsetof(UniqueId, random), [](uint64_t bits) { return std::rotl(bits, 1); }, out);
      return true;
    case Type::kSharedString:
    case Type::kNetAssetRef:
      AppendField<std::string_view>(
          cells, 0, [&](std::string_view blob) { return shared_strings.IndexOf(blob); }, out);
      return true;
    case Type::kString:
    case Type::kProtectedString:
    case Type::kBinaryString:
    case Type::kContentId:
    case Type::kBytecode:
    case Type::kDouble:
    case Type::kRay:
    case Type::kVector2int16:
    case Type::kVector3int16:
    case Type::kNumberRange:
    case Type::kPhysicalProperties:
    case Type::kNumberSequence:
    case Type::kColorSequence:
    case Type::kFont:
      return false;  // See AppendRecord().
    case Type::kRef:
    case Type::kContent:
    case Type::kCFrame:
    case Type::kQuaternionCFrame:
    case Type::kOptionalCFrame:
    case Type::kUnknownBinary:
      return false;  // See AppendBinaryColumn().
    case Type::kEnumItem:
    case Type::kTweenInfo:
    case Type::kDigest:
    case Type::kUnknownXml:
      break;  // The plan has refused these.
  }
  return false;
}

template <typename Keypoint>
void AppendKeypoints(std::span<const Keypoint> keypoints, std::string& out) {
  AppendRaw(static_cast<uint32_t>(keypoints.size()), out);
  for (const Keypoint& keypoint : keypoints) AppendRaw(keypoint, out);
}

void AppendPhysics(PhysicalProperties physics, std::string& out) {
  const bool is_custom = (physics.flags & PhysicalProperties::kCustom) != 0;
  if (is_custom && physics.acoustic_absorption != 1) physics.flags |= PhysicalProperties::kAcoustic;
  out += static_cast<char>(physics.flags);
  if (!is_custom) return;
  AppendRaw(std::array{physics.density, physics.friction, physics.elasticity,
                       physics.friction_weight, physics.elasticity_weight},
            out);
  if ((physics.flags & PhysicalProperties::kAcoustic) != 0) {
    AppendRaw(physics.acoustic_absorption, out);
  }
}

// One value of a type whose columns are one value after another.
void AppendRecord(Value value, std::string& out) {
  if (IsString(value.type())) return AppendSized(value.bytes(), out);
  switch (value.type()) {
    case Type::kNumberSequence:
      return AppendKeypoints(value.as<NumberSequence>(), out);
    case Type::kColorSequence:
      return AppendKeypoints(value.as<ColorSequence>(), out);
    case Type::kPhysicalProperties:
      return AppendPhysics(value.as<PhysicalProperties>(), out);
    case Type::kFont: {
      const auto& font = value.as<Font>();
      AppendSized(font.family, out);
      AppendRaw(font.weight, out);
      AppendRaw(font.style, out);
      return AppendSized(font.cached_face_id, out);
    }
    default:  // Double, Ray, NumberRange and the 16-bit vectors are stored as their cells are.
      out.append(static_cast<const char*>(value.cell()), CellSize(value.type()));
  }
}

// `out` ends in one row's record, from `start`. Makes it `count` of them.
void RepeatRecord(size_t start, size_t count, std::string& out) {
  const size_t total = (out.size() - start) * count;
  out.reserve(start + total);
  while (out.size() - start < total) {
    out.append(out.data() + start, std::min(out.size() - start, start + total - out.size()));
  }
}

// `out` ends in one row's planes, from `start`. Makes them those of `count` equal rows.
void RepeatPlanes(size_t start, size_t count, std::string& out) {
  const std::string row = out.substr(start);
  out.resize(start);
  for (const char byte : row) out.append(count, byte);
}

void AppendRotation(const CFrame& frame, std::string& out) {
  const uint8_t id = RotationIdOf(frame);
  out += static_cast<char>(id);
  if (id == 0) AppendRaw(frame.rotation, out);
}

void AppendRotation(const QuaternionCFrame& cell, std::string& out) {
  if (cell.has_quaternion == 0) {
    out += static_cast<char>(RotationIdOf(cell.frame));
  } else {
    out += '\0';
    AppendRaw(cell.quaternion, out);
  }
}

// Every kind of CFrame cell starts with a CFrame, and that with its position.
template <typename Cell>
void AppendCFrames(Cells cells, size_t repeats, std::string& out) {
  const size_t rotations = out.size();
  for (size_t i = 0; i < cells.size(); ++i) AppendRotation(cells.Get<Cell>(i), out);
  if (repeats > 1) RepeatRecord(rotations, repeats, out);
  const size_t positions = out.size();
  AppendFloats(cells, 0, 3, out);
  if (repeats > 1) RepeatPlanes(positions, repeats, out);
}

void AppendContents(Cells cells, std::string& out) {
  AppendSigned<int32_t>(cells, offsetof(Content, kind), out);
  std::vector<std::string_view> uris;
  std::vector<InstanceId> objects;
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto content = cells.Get<Content>(i);
    if (content.kind == Content::kUri) uris.push_back(content.uri);
    if (content.kind == Content::kObject) objects.push_back(content.object);
  }
  AppendRaw(static_cast<uint32_t>(uris.size()), out);
  for (const std::string_view uri : uris) AppendSized(uri, out);
  AppendRaw(static_cast<uint32_t>(objects.size()), out);
  AppendReferents(objects.size(), [&](size_t i) { return objects[i]; }, out);
  AppendRaw(uint32_t{0}, out);  // Objects outside the file.
}

}  // namespace

void AppendBinaryColumn(const ClassPlan& plan, const PropertyPlan& property,
                        const SharedStrings& shared_strings, std::string& out) {
  const Type type = property.type;
  if (type == Type::kUnknownBinary) {
    const auto& cell = property.parts[0].second[0].as<UnknownBinary>();
    out += static_cast<char>(cell.type_id);
    out += cell.column;
    return;
  }
  std::vector<Column> columns(plan.table_count, UniformColumn(property.name, property.filler));
  for (const auto& [table, column] : property.parts) columns[table] = column;
  const Cells all = {plan.rows, columns};
  // Most columns hold one value, which is encoded once and repeated.
  const bool is_uniform = std::ranges::all_of(columns, [&](const Column& column) {
    return column.uniform() && Identical(column[0], columns[0][0]);
  });
  const Cells distinct = is_uniform ? Cells{all.rows.first(1), columns} : all;
  const size_t repeats = is_uniform ? all.size() : 1;

  out += static_cast<char>(BinaryIdOf(type));
  const size_t start = out.size();
  if (type == Type::kRef) {
    AppendReferents(all.size(), [=](size_t i) { return all.Get<InstanceId>(i); }, out);
  } else if (type == Type::kContent) {
    AppendContents(all, out);
  } else if (type == Type::kCFrame) {
    AppendCFrames<CFrame>(distinct, repeats, out);
  } else if (type == Type::kQuaternionCFrame) {
    AppendCFrames<QuaternionCFrame>(distinct, repeats, out);
  } else if (type == Type::kOptionalCFrame) {
    out += static_cast<char>(BinaryIdOf(Type::kCFrame));
    AppendCFrames<CFrame>(distinct, repeats, out);
    out += static_cast<char>(BinaryIdOf(Type::kBool));
    AppendField<uint32_t>(
        all, offsetof(OptionalCFrame, present),
        [](uint32_t present) { return static_cast<uint8_t>(present); }, out);
  } else if (AppendPlanes(type, distinct, shared_strings, out)) {
    if (is_uniform) RepeatPlanes(start, repeats, out);
  } else {
    for (const auto [table, row] : distinct.rows) AppendRecord(columns[table][row], out);
    if (is_uniform) RepeatRecord(start, repeats, out);
  }
}

}  // namespace gd::inline codec
