#include "golden/view/normal_blobs.h"

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace gd::inline golden {

NormalBlobs::NormalBlobs(const NormalBlobs* similar) {
  if (similar == nullptr) return;
  const std::lock_guard lock(similar->mutex_);
  for (const auto& [key, known] : similar->long_blobs_) {
    if (known.was_asked_for) long_blobs_.emplace_hint(long_blobs_.end(), key, Known{known.normal});
  }
}

Value NormalBlobs::Of(Value value, BlobKind kind, const BlobHashes& hashes, Arena& arena) const {
  if (kind == BlobKind::kNone || !value || value.type() != Type::kString) return value;
  const std::string_view blob = value.bytes();
  if (blob.size() < BlobHashes::kMinSize) {
    const std::optional<std::string> normal = NormalizedBlob(kind, blob);
    return normal ? Store(arena, Type::kString, arena.Copy(*normal)) : value;
  }
  const std::lock_guard lock(mutex_);
  const std::pair key(kind, hashes.Of(blob));
  auto entry = long_blobs_.find(key);
  if (entry == long_blobs_.end()) {
    std::optional<std::string> normal = NormalizedBlob(kind, blob);
    const Known known{normal ? std::make_shared<const std::string>(*std::move(normal)) : nullptr};
    entry = long_blobs_.emplace(key, known).first;
  }
  Known& known = entry->second;
  known.was_asked_for = true;
  return known.normal ? Store(arena, Type::kString, std::string_view(*known.normal)) : value;
}

}  // namespace gd::inline golden
