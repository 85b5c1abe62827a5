#include "codec/model/attributes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_reader.h"
#include "codec/model/rotation_ids.h"

namespace gd::inline codec {
namespace {

struct AttributeType {
  uint8_t id;
  Type type;
};

constexpr auto kAttributeTypes = std::to_array<AttributeType>({
    {0x02, Type::kString},        {0x03, Type::kBool},
    {0x04, Type::kInt32},         {0x05, Type::kFloat},
    {0x06, Type::kDouble},        {0x09, Type::kUDim},
    {0x0A, Type::kUDim2},         {0x0E, Type::kBrickColor},
    {0x0F, Type::kColor3},        {0x10, Type::kVector2},
    {0x11, Type::kVector3},       {0x14, Type::kCFrame},
    {0x15, Type::kEnumItem},      {0x17, Type::kNumberSequence},
    {0x19, Type::kColorSequence}, {0x1B, Type::kNumberRange},
    {0x1C, Type::kRect},          {0x21, Type::kFont},
    {0x24, Type::kTweenInfo},     {0x25, Type::kRef},
});

constexpr size_t kTweenInfoSize = sizeof(TweenInfo) - 3;  // Its last field takes one byte.

uint8_t IdOf(Type type) {
  const auto* found = std::ranges::find(kAttributeTypes, IsString(type) ? Type::kString : type,
                                        &AttributeType::type);
  return found != kAttributeTypes.end() ? found->id : 0;
}

template <typename Keypoint>
std::span<const Keypoint> ReadKeypoints(ByteReader& reader, Arena& arena) {
  const auto count = reader.Read<uint32_t>();
  if (!reader.Require(uint64_t{count} * sizeof(Keypoint))) return {};
  const std::span<Keypoint> keypoints = arena.Allocate<Keypoint>(count);
  for (Keypoint& keypoint : keypoints) {
    // The envelope, which is our last field, comes first.
    keypoint.envelope = reader.Read<float>();
    reader.ReadBytes(sizeof(Keypoint) - sizeof(float))
        .copy(reinterpret_cast<char*>(&keypoint), sizeof(Keypoint));
  }
  return keypoints;
}

Value ReadValue(Type type, ByteReader& reader, Arena& arena) {
  switch (type) {
    case Type::kString:
      return Store(arena, type, reader.ReadString());
    case Type::kBool:
      return Store(arena, type, reader.Read<uint8_t>() != 0);
    case Type::kCFrame: {
      const auto position = reader.Read<Vector3>();
      const auto id = reader.Read<uint8_t>();
      CFrame frame = CFrameOfRotationId(id);
      frame.position = position;
      if (id == 0) frame.rotation = reader.Read<std::array<float, 9>>();
      return Store(arena, type, frame);
    }
    case Type::kEnumItem:
      return Store(arena, type, EnumItem{reader.ReadString(), reader.Read<uint32_t>()});
    case Type::kNumberSequence:
      return Store(arena, type, ReadKeypoints<NumberKeypoint>(reader, arena));
    case Type::kColorSequence:
      return Store(arena, type, ReadKeypoints<ColorKeypoint>(reader, arena));
    case Type::kFont: {
      const auto weight = reader.Read<uint16_t>();
      const auto style = reader.Read<uint8_t>();
      return Store(arena, type, Font{reader.ReadString(), reader.ReadString(), weight, style});
    }
    case Type::kTweenInfo: {
      TweenInfo info{};
      reader.ReadBytes(kTweenInfoSize).copy(reinterpret_cast<char*>(&info), kTweenInfoSize);
      return Store(arena, type, info);
    }
    default:  // For other types, the blob has the cell's own bytes.
      return {type, arena.Copy(reader.ReadBytes(CellSize(type))).data()};
  }
}

std::optional<NamedValue> ReadEntry(ByteReader& reader, Arena& arena) {
  const std::string_view name = reader.ReadString();
  const auto* found =
      std::ranges::find(kAttributeTypes, reader.Read<uint8_t>(), &AttributeType::id);
  if (found == kAttributeTypes.end()) return std::nullopt;
  const Value value = ReadValue(found->type, reader, arena);
  return reader.ok() ? std::optional<NamedValue>({name, value}) : std::nullopt;
}

template <typename T>
void Write(const T& value, std::string& blob, size_t size = sizeof(T)) {
  blob.append(reinterpret_cast<const char*>(&value), size);
}

void WriteString(std::string_view text, std::string& blob) {
  Write(static_cast<uint32_t>(text.size()), blob);
  blob += text;
}

template <typename Keypoint>
void WriteKeypoints(std::span<const Keypoint> keypoints, std::string& blob) {
  Write(static_cast<uint32_t>(keypoints.size()), blob);
  for (const Keypoint& keypoint : keypoints) {
    Write(keypoint.envelope, blob);
    Write(keypoint, blob, sizeof(Keypoint) - sizeof(float));
  }
}

void WriteValue(Value value, std::string& blob) {
  if (IsString(value.type())) return WriteString(value.bytes(), blob);
  switch (value.type()) {
    case Type::kCFrame: {
      const auto& frame = value.as<CFrame>();
      const uint8_t id = RotationIdOf(frame);
      Write(frame.position, blob);
      Write(id, blob);
      if (id == 0) Write(frame.rotation, blob);
      return;
    }
    case Type::kEnumItem:
      WriteString(value.as<EnumItem>().enum_name, blob);
      return Write(value.as<EnumItem>().value, blob);
    case Type::kNumberSequence:
      return WriteKeypoints(value.as<NumberSequence>(), blob);
    case Type::kColorSequence:
      return WriteKeypoints(value.as<ColorSequence>(), blob);
    case Type::kFont: {
      const auto& font = value.as<Font>();
      Write(font.weight, blob);
      Write(font.style, blob);
      WriteString(font.family, blob);
      return WriteString(font.cached_face_id, blob);
    }
    case Type::kTweenInfo:
      return Write(value.as<TweenInfo>(), blob, kTweenInfoSize);
    default:
      blob.append(static_cast<const char*>(value.cell()), CellSize(value.type()));
  }
}

}  // namespace

void DecodeAttributes(std::string_view blob, Arena& arena, Attributes& attributes) {
  attributes.entries.clear();
  ByteReader reader(blob);
  attributes.unread_count = reader.Read<uint32_t>();
  attributes.unread = reader.ok() ? reader.rest() : blob;
  for (; attributes.unread_count > 0; --attributes.unread_count) {
    const std::optional<NamedValue> entry = ReadEntry(reader, arena);
    if (!entry) return;
    attributes.entries.push_back(*entry);
    attributes.unread = reader.rest();
  }
}

bool IsAttributeType(Type type) { return IdOf(type) != 0; }

std::string_view EncodeAttributes(const Attributes& attributes, Arena& arena) {
  const auto count = static_cast<uint32_t>(attributes.entries.size()) + attributes.unread_count;
  if (count == 0 && attributes.unread.empty()) return {};
  std::string blob;
  Write(count, blob);
  for (const auto& [name, value] : attributes.entries) {
    WriteString(name, blob);
    Write(IdOf(value.type()), blob);
    WriteValue(value, blob);
  }
  blob += attributes.unread;
  return arena.Copy(blob);
}

std::string_view MapAttributeReferences(std::string_view blob,
                                        absl::FunctionRef<uint32_t(uint32_t)> map, Arena& arena) {
  // Nearly every blob can be passed over without decoding it.
  if (blob.find(static_cast<char>(IdOf(Type::kRef))) == std::string_view::npos) return blob;
  Arena scratch;
  ByteReader reader(blob);
  char* copy = nullptr;
  for (auto count = reader.Read<uint32_t>(); count > 0; --count) {
    const std::optional<NamedValue> entry = ReadEntry(reader, scratch);
    if (!entry) break;
    if (entry->value.type() != Type::kRef) continue;
    const uint32_t target = map(entry->value.as<uint32_t>());
    if (target == entry->value.as<uint32_t>()) continue;
    if (copy == nullptr) blob.copy(copy = arena.Allocate<char>(blob.size()).data(), blob.size());
    std::memcpy(copy + reader.offset() - sizeof(target), &target, sizeof(target));
  }
  return copy != nullptr ? std::string_view(copy, blob.size()) : blob;
}

std::vector<std::string_view> DecodeTags(std::string_view blob) {
  std::vector<std::string_view> tags;
  while (!blob.empty()) {
    const std::string_view tag = blob.substr(0, blob.find('\0'));
    if (!tag.empty()) tags.push_back(tag);
    blob.remove_prefix(std::min(tag.size() + 1, blob.size()));
  }
  return tags;
}

std::string_view EncodeTags(std::span<const std::string_view> tags, Arena& arena) {
  std::string blob;
  for (const std::string_view tag : tags) {
    if (!blob.empty()) blob += '\0';
    blob += tag;
  }
  return arena.Copy(blob);
}

}  // namespace gd::inline codec
