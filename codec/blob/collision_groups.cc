#include "codec/blob/collision_groups.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_reader.h"
#include "codec/binary/byte_writer.h"

namespace gd::inline codec {
namespace {

constexpr uint8_t kCollisionGroupsVersion = 1;
constexpr uint8_t kCollisionMaskSize = sizeof(CollisionGroup::mask);

}  // namespace

std::optional<std::vector<CollisionGroup>> DecodeCollisionGroups(std::string_view blob) {
  ByteReader reader(blob);
  if (reader.Read<uint8_t>() != kCollisionGroupsVersion) return std::nullopt;
  std::vector<CollisionGroup> groups;
  for (auto count = reader.Read<uint8_t>(); count > 0; --count) {
    CollisionGroup group{.id = reader.Read<uint8_t>()};
    if (group.id >= kMaxCollisionGroupCount || reader.Read<uint8_t>() != kCollisionMaskSize) {
      return std::nullopt;
    }
    group.mask = reader.Read<uint32_t>();
    group.name = reader.ReadBytes(reader.Read<uint8_t>());
    for (const CollisionGroup& other : groups) {
      if (other.id == group.id || other.name == group.name ||
          other.CollidesWith(group) != group.CollidesWith(other)) {
        return std::nullopt;
      }
    }
    groups.push_back(group);
  }
  if (!reader.ok() || !reader.rest().empty()) return std::nullopt;
  std::ranges::sort(groups, {}, &CollisionGroup::id);
  return groups;
}

std::string EncodeCollisionGroups(std::span<const CollisionGroup> groups) {
  std::string blob{kCollisionGroupsVersion, static_cast<char>(groups.size())};
  for (const CollisionGroup& group : groups) {
    blob += {static_cast<char>(group.id), kCollisionMaskSize};
    AppendRaw(group.mask, blob);
    blob += static_cast<char>(group.name.size());
    blob += group.name;
  }
  return blob;
}

}  // namespace gd::inline codec
