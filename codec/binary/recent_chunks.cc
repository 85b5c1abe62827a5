#include "codec/binary/recent_chunks.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>

namespace gd::inline codec {
namespace {

// A PROP chunk starts with its class and property, so a file seldom has two that start alike.
std::string_view StartOf(const Chunk& chunk) { return chunk.stored.substr(0, 64); }

}  // namespace

void DecodedChunks::Add(const DecodedChunk& decoded) {
  by_start_.try_emplace(StartOf(decoded.chunk), decoded);
}

const DecodedChunk* DecodedChunks::Find(const Chunk& chunk) const {
  const auto found = by_start_.find(StartOf(chunk));
  if (found == by_start_.end()) return nullptr;
  const Chunk& known = found->second.chunk;
  const bool is_same = known.name == chunk.name && known.size == chunk.size &&
                       known.compression == chunk.compression && known.stored == chunk.stored;
  return is_same ? &found->second : nullptr;
}

bool ShareManyChunks(std::string_view first_file, std::string_view second_file) {
  const absl::StatusOr<ChunkList> first = ListChunks(first_file), second = ListChunks(second_file);
  if (!first.ok() || !second.ok()) return false;
  // This is only a guess, so a chunk's start and size will do.
  const auto key_of = [](const Chunk& chunk) {
    return std::pair(StartOf(chunk), chunk.stored.size());
  };
  HashSet<std::pair<std::string_view, size_t>> keys;
  for (const Chunk& chunk : first->chunks) {
    if (DecodedChunks::IsWorthSharing(chunk)) keys.insert(key_of(chunk));
  }
  uint64_t shared_size = 0;
  for (const Chunk& chunk : second->chunks) {
    const bool is_shared = DecodedChunks::IsWorthSharing(chunk) && keys.contains(key_of(chunk));
    shared_size += is_shared ? chunk.size : 0;
  }
  return shared_size > first_file.size() / 2;
}

RecentChunks::Files RecentChunks::files() const {
  const std::lock_guard lock(mutex_);
  return files_;
}

void RecentChunks::Add(std::shared_ptr<const DecodedChunks> file) {
  const std::lock_guard lock(mutex_);
  files_[1] = std::exchange(files_[0], std::move(file));
}

}  // namespace gd::inline codec
