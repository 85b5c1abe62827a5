#ifndef GOLDENDIFF_CODEC_BLOB_COLLISION_GROUPS_H_
#define GOLDENDIFF_CODEC_BLOB_COLLISION_GROUPS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// `CollisionGroupData`, which names a workspace's collision groups and says which of them collide.
//
//   const auto groups = DecodeCollisionGroups(blob);
//   if (groups) (*groups)[0].CollidesWith((*groups)[1])
namespace gd::inline codec {

inline constexpr size_t kMaxCollisionGroupCount = 32;

struct CollisionGroup {
  std::string_view name;
  uint8_t id;     // Below kMaxCollisionGroupCount.
  uint32_t mask;  // A bit for each id.

  bool CollidesWith(const CollisionGroup& other) const { return (mask >> other.id & 1) != 0; }
};

// Sorted by id, with names that view `blob`. Nothing if two groups share a name or an id, or
// disagree on whether they collide.
std::optional<std::vector<CollisionGroup>> DecodeCollisionGroups(std::string_view blob);
std::string EncodeCollisionGroups(std::span<const CollisionGroup> groups);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_COLLISION_GROUPS_H_
