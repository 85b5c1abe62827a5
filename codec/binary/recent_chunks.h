#ifndef GOLDENDIFF_CODEC_BINARY_RECENT_CHUNKS_H_
#define GOLDENDIFF_CODEC_BINARY_RECENT_CHUNKS_H_

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>

#include "base/arena.h"
#include "base/hash_table.h"
#include "codec/binary/chunks.h"
#include "codec/model/document.h"

// Between two saves of a file, most chunks are the same bytes, still compressed. The second save
// then takes what the first one decoded, and the two Documents share that memory.
//
// Chunks are compared byte for byte, and only a file that was read without an error is kept. So a
// damaged chunk is never taken for a sound one.
namespace gd::inline codec {

struct DecodedChunk {
  Chunk chunk;
  std::string_view payload;  // Of any chunk but PROP.
  // Of a PROP chunk whose values point to nothing else in the file.
  uint32_t class_id = 0, row_count = 0;
  Column column;
};

// The chunks that were decoded for one file. Those that it took from another are not among them, so
// a long history does not stay in memory.
class DecodedChunks {
 public:
  // `file` keeps the stored bytes alive, and `arena` the decoded ones.
  DecodedChunks(std::shared_ptr<const void> file, std::shared_ptr<const Arena> arena)
      : file_(std::move(file)), arena_(std::move(arena)) {}

  // A small chunk is decoded sooner than it is looked up.
  static bool IsWorthSharing(const Chunk& chunk) { return chunk.size >= 256; }

  void Add(const DecodedChunk& decoded);
  const DecodedChunk* Find(const Chunk& chunk) const;  // Null if none has the same bytes.
  const std::shared_ptr<const Arena>& arena() const { return arena_; }

 private:
  std::shared_ptr<const void> file_;
  std::shared_ptr<const Arena> arena_;
  HashMap<std::string_view, DecodedChunk> by_start_;
};

// Whether both are binary files, with enough in common to be worth keeping the first in memory.
bool ShareManyChunks(std::string_view first_file, std::string_view second_file);

// Holds the last two files in memory, which serves a merge. Threads may share one.
class RecentChunks {
 public:
  using Files = std::array<std::shared_ptr<const DecodedChunks>, 2>;  // Null where there is none.

  Files files() const;
  void Add(std::shared_ptr<const DecodedChunks> file);

 private:
  mutable std::mutex mutex_;
  Files files_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_RECENT_CHUNKS_H_
