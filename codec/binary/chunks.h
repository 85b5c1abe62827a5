#ifndef GOLDENDIFF_CODEC_BINARY_CHUNKS_H_
#define GOLDENDIFF_CODEC_BINARY_CHUNKS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/arena.h"

struct ZSTD_DCtx_s;

// Splits a binary file into its chunks, and decompresses them. A file is a header and then chunks
// such as META, INST, PROP and PRNT, up to END.
namespace gd::inline codec {

enum class Compression : uint8_t { kNone, kLz4, kZstd };

struct Chunk {
  std::string_view name;
  std::string_view stored;  // The payload as the file has it.
  uint64_t offset;          // Of the chunk's header, in the file.
  uint32_t size;            // Decompressed.
  Compression compression;

  std::string Place() const;  // "PROP chunk at file byte 4096"
  // Adds the place to an error, and to damage also what to do about it.
  absl::Status Blame(const absl::Status& status) const;
};

struct ChunkList {
  uint32_t class_count = 0, instance_count = 0;  // As the file's header declares them.
  std::vector<Chunk> chunks;                     // Without END.
  uint64_t decompressed_size = 0;
  uint64_t trailing_size = 0;  // After END.
};

// Checks the file's header and that every chunk up to END is whole. Decompresses nothing.
absl::StatusOr<ChunkList> ListChunks(std::string_view file);

// As much of the payload's start as fits in `buffer`, or nothing where that is not cheap.
std::string_view PeekAtPayload(const Chunk& chunk, std::span<char> buffer);

// Use one for each thread.
class Decompressor {
 public:
  // The payload, valid until the next call: one buffer serves all chunks and stays in the cache.
  absl::StatusOr<std::string_view> Borrow(const Chunk& chunk);
  // The payload, in `arena`.
  absl::StatusOr<std::string_view> Keep(const Chunk& chunk, Arena& arena);

 private:
  absl::StatusOr<std::string_view> DecompressTo(const Chunk& chunk, char* out);

  std::shared_ptr<std::byte[]> buffer_;
  size_t capacity_ = 0;
  std::shared_ptr<ZSTD_DCtx_s> zstd_;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_CHUNKS_H_
