#include "golden/view/normal_blobs.h"

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace gd::inline golden {

Value NormalBlobs::Of(Value value, BlobKind kind, const BlobHashes& hashes, Arena& arena) const {
  if (kind == BlobKind::kNone || !value || value.type() != Type::kString) return value;
  const std::string_view blob = value.bytes();
  if (blob.size() < BlobHashes::kMinSize) {
    const std::optional<std::string> normal = NormalizedBlob(kind, blob);
    return normal ? Store(arena, Type::kString, arena.Copy(*normal)) : value;
  }
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = long_blobs_.try_emplace({kind, hashes.Of(blob)});
  if (is_new) entry->second = NormalizedBlob(kind, blob);
  return entry->second ? Store(arena, Type::kString, std::string_view(*entry->second)) : value;
}

}  // namespace gd::inline golden
