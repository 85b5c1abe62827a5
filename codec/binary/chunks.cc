#include "codec/binary/chunks.h"

#include <lz4.h>
#include <zstd.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <new>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "base/byte_reader.h"
#include "base/os/pages.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/format.h"

namespace gd::inline codec {
namespace {

absl::Status CutShort(uint64_t offset, std::string_view cause) {
  return AtOffset(absl::DataLossError(Concat(cause,
                                             ". The file may be cut short, as by a download "
                                             "that stopped. Restore it from git, or save "
                                             "it again from Studio.")),
                  offset);
}

int Lz4StoredSize(const Chunk& chunk) {
  return static_cast<int>(std::min<size_t>(chunk.stored.size(), std::numeric_limits<int>::max()));
}

// Adds up the blocks of a whole frame (RFC 8878). The size in its header may be missing, or false.
uint64_t LargestSizeOfZstdFrame(std::string_view frame) {
  if (!frame.starts_with(kZstdMagic)) return 0;  // A skippable frame.
  ByteReader reader(frame.substr(kZstdMagic.size()));
  const auto flags = reader.Read<uint8_t>();
  const bool has_window = (flags & 0x20) == 0;
  const size_t dictionary_id_size = (1 << (flags & 3)) / 2;
  const size_t content_size_size = flags >> 6 == 0 && has_window ? 0 : 1 << (flags >> 6);
  reader.ReadBytes((has_window ? 1 : 0) + dictionary_id_size + content_size_size);
  uint64_t total = 0;
  for (bool is_last = false; !is_last && reader.ok();) {
    constexpr uint32_t kRun = 1, kCompressed = 2, kLargestBlock = ZSTD_BLOCKSIZE_MAX;
    uint32_t header = reader.Read<uint16_t>();
    header |= uint32_t{reader.Read<uint8_t>()} << 16;
    is_last = (header & 1) != 0;
    const uint32_t kind = header >> 1 & 3, size = header >> 3;
    total += kind == kCompressed ? kLargestBlock : std::min(size, kLargestBlock);
    reader.ReadBytes(kind == kRun ? 1 : size);
  }
  // An unknown size is a value larger than any other.
  return std::min<uint64_t>(total, ZSTD_getFrameContentSize(frame.data(), frame.size()));
}

// The most that the stored bytes could decompress to.
uint64_t LargestSize(const Chunk& chunk) {
  constexpr uint64_t kLz4Ratio = 255;
  if (chunk.compression == Compression::kLz4) {
    return std::min<uint64_t>(chunk.stored.size() * kLz4Ratio, LZ4_MAX_INPUT_SIZE);
  }
  uint64_t total = 0;
  for (std::string_view rest = chunk.stored; !rest.empty();) {
    const size_t size = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
    if (ZSTD_isError(size) != 0) break;
    total += LargestSizeOfZstdFrame(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  return total;
}

absl::Status ReadChunk(ByteReader& reader, Chunk& chunk) {
  const size_t offset = reader.offset();
  if (reader.rest().size() < kChunkHeaderSize) {
    return CutShort(offset, Concat("the file ends at byte ", offset + reader.rest().size(),
                                   ", before its END chunk"));
  }
  chunk.name = reader.ReadBytes(4);
  chunk.offset = offset;
  const auto compressed_size = reader.Read<uint32_t>();
  chunk.size = reader.Read<uint32_t>();
  reader.Read<uint32_t>();  // Reserved.
  const uint32_t stored_size = compressed_size != 0 ? compressed_size : chunk.size;
  if (stored_size > reader.rest().size()) {
    return CutShort(offset, Concat(chunk.Place(), " needs ", stored_size, " bytes, but ",
                                   reader.rest().size(), " remain"));
  }
  chunk.stored = reader.ReadBytes(stored_size);
  if (compressed_size == 0) return absl::OkStatus();
  chunk.compression = chunk.stored.starts_with(kZstdMagic) ? Compression::kZstd : Compression::kLz4;
  if (chunk.size > LargestSize(chunk)) {
    return chunk.Blame(
        absl::DataLossError(Concat("it declares ", chunk.size, " bytes, more than its ",
                                   stored_size, " compressed bytes can hold")));
  }
  return absl::OkStatus();
}

}  // namespace

std::string Chunk::Place() const {
  return Concat(absl::CHexEscape(ToAbsl(name == kEndChunk ? name.substr(0, 3) : name)),
                " chunk at file byte ", offset);
}

absl::Status Chunk::Blame(const absl::Status& status) const {
  // An exceeded limit names no chunk, because which one reaches it depends on the threads.
  if (status.ok() || absl::IsResourceExhausted(status) || absl::IsCancelled(status)) return status;
  const char* const advice =
      absl::IsDataLoss(status)
          ? ". The file is damaged. Restore it from git, or save it again from Studio."
          : ". A newer goldendiff may read it.";
  return AtOffset({status.code(), Concat(Place(), ": ", status.message(), advice)}, offset);
}

absl::StatusOr<ChunkList> ListChunks(std::string_view file) {
  if (file.size() < kFileHeaderSize) {
    return CutShort(0, Concat("the file ends at byte ", file.size(), ", inside its header"));
  }
  ByteReader reader(file);
  if (reader.ReadBytes(kBinaryMagic.size()) != kBinaryMagic) {
    return AtOffset(absl::DataLossError("the signature in the first 14 bytes is damaged. Restore "
                                        "the file from git, or save it again from Studio."),
                    0);
  }
  if (const auto version = reader.Read<uint16_t>(); version != 0) {
    return AtOffset(absl::UnimplementedError(Concat("the file has version ", version,
                                                    " of the binary format, and only 0 is known. "
                                                    "A newer goldendiff may read it.")),
                    kBinaryMagic.size());
  }
  ChunkList list{.class_count = reader.Read<uint32_t>(), .instance_count = reader.Read<uint32_t>()};
  reader.Read<uint64_t>();  // Reserved.
  constexpr size_t kUsualChunksPerClass = 32;
  list.chunks.reserve(
      std::min(list.class_count * kUsualChunksPerClass, file.size() / kChunkHeaderSize));
  while (true) {
    Chunk& chunk = list.chunks.emplace_back();
    GD_RETURN_IF_ERROR(ReadChunk(reader, chunk));
    if (chunk.name == kEndChunk) break;
    list.decompressed_size += chunk.size;
  }
  list.chunks.pop_back();
  list.trailing_size = reader.rest().size();
  return list;
}

std::string_view PeekAtPayload(const Chunk& chunk, std::span<char> buffer) {
  if (chunk.compression != Compression::kLz4) return {};
  const auto capacity = static_cast<int>(buffer.size());
  const int size = LZ4_decompress_safe_partial(chunk.stored.data(), buffer.data(),
                                               Lz4StoredSize(chunk), capacity, capacity);
  return {buffer.data(), static_cast<size_t>(std::max(size, 0))};
}

absl::StatusOr<std::string_view> Decompressor::DecompressTo(const Chunk& chunk, char* out) {
  size_t size = 0;
  if (chunk.compression == Compression::kLz4) {
    size = static_cast<size_t>(LZ4_decompress_safe(chunk.stored.data(), out, Lz4StoredSize(chunk),
                                                   static_cast<int>(chunk.size)));
  } else {
    if (zstd_ == nullptr) zstd_.reset(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (zstd_ == nullptr) throw std::bad_alloc();
    size =
        ZSTD_decompressDCtx(zstd_.get(), out, chunk.size, chunk.stored.data(), chunk.stored.size());
  }
  // The error codes of both libraries are negative.
  if (size == chunk.size) return std::string_view(out, size);
  return absl::DataLossError(Concat("its ", chunk.compression == Compression::kLz4 ? "LZ4" : "zstd",
                                    " data does not decompress to the declared ", chunk.size,
                                    " bytes"));
}

absl::StatusOr<std::string_view> Decompressor::Borrow(const Chunk& chunk) {
  if (chunk.compression == Compression::kNone) return chunk.stored;
  if (chunk.size >= capacity_) {
    constexpr size_t kFirstCapacity = size_t{64} << 10;
    buffer_.reset();
    capacity_ = 0;
    const size_t capacity = std::max(kFirstCapacity, size_t{chunk.size} + chunk.size / 2);
    buffer_ = AllocatePages(capacity);
    capacity_ = capacity;
  }
  return DecompressTo(chunk, reinterpret_cast<char*>(buffer_.get()));
}

absl::StatusOr<std::string_view> Decompressor::Keep(const Chunk& chunk, Arena& arena) {
  if (chunk.compression == Compression::kNone) return arena.Copy(chunk.stored);
  return DecompressTo(chunk, arena.Allocate<char>(chunk.size).data());
}

}  // namespace gd::inline codec
