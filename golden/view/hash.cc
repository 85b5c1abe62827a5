#include "golden/view/hash.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "codec/model/types.h"
#include "golden/view/canonical.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gd::inline golden {
namespace {

// The size is a constant, so that XXH3 compiles to the few instructions for that size.
template <typename Payload>
[[gnu::flatten]] Hash128 Mix(Hash128 name, Type type, const Payload& payload) {
  name.low += static_cast<uint64_t>(type);
  std::array<std::byte, sizeof(name) + sizeof(payload)> input;
  std::memcpy(input.data(), &name, sizeof(name));
  std::memcpy(input.data() + sizeof(name), &payload, sizeof(payload));
  const XXH128_hash_t hash = XXH3_128bits(input.data(), input.size());
  return {hash.low64, hash.high64};
}

template <size_t kSize>
Hash128 MixPadded(Hash128 name, Value value, size_t size) {
  std::array<std::byte, kSize> padded{};
  std::memcpy(padded.data(), value.cell(), size);
  return Mix(name, value.type(), padded);
}

// For a cell with views: two words for each string's hash, and one for each number.
std::array<uint64_t, 6> HashViews(Value value) {
  if (InfoOf(value.type()).keypoint_size != 0) {
    const std::span<const std::byte> bytes = FieldBytes(value);
    const Hash128 hash = HashBytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return {hash.low, hash.high};
  }
  std::array<uint64_t, 6> words{};
  size_t count = 0;
  ForEachField(value, [&]<typename Member>(Member field) {
    if constexpr (std::is_same_v<Member, std::string_view>) {
      const Hash128 hash = HashBytes(field);
      words.at(count++) = hash.low;
      words.at(count++) = hash.high;
    } else {
      std::memcpy(&words.at(count++), &field, sizeof(field));
    }
  });
  return words;
}

}  // namespace

Hash128 HashBytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

absl::Status BlobHashes::Compute(const Document& document, const BlobHashes* similar,
                                 const Execution& execution) {
  std::vector<std::string_view> blobs;
  size_t total_size = 0;
  const auto add = [&](std::string_view bytes) {
    const auto [entry, is_new] = hashes_.try_emplace({bytes.data(), bytes.size()});
    if (!is_new) return;
    if (similar != nullptr && similar->hashes_.contains(entry->first)) {
      entry->second = similar->hashes_.at(entry->first);
    } else {
      blobs.push_back(bytes);
      total_size += bytes.size();
    }
  };
  for (const Table& table : document.tables) {
    for (const Column& column : table.columns) {
      if (!IsString(column.type) && column.type != Type::kUnknownBinary) continue;
      const size_t row_count = column.uniform() ? 1 : table.instances.size();
      for (uint32_t row = 0; row < row_count; ++row) {
        const std::string_view bytes =
            IsString(column.type) ? column[row].bytes() : column[row].as<UnknownBinary>().column;
        if (bytes.size() >= kMinSize) add(bytes);
      }
    }
  }
  // Hashing runs at the speed of memory, so a thread pays only for much more than usual.
  const unsigned worker_count = execution.WorkersFor(blobs.size(), total_size / 8);
  return ParallelFor(blobs.size(), worker_count, [&](size_t task, unsigned) {
    hashes_.find({blobs[task].data(), blobs[task].size()})->second = HashBytes(blobs[task]);
    return absl::OkStatus();
  });
}

Hash128 BlobHashes::Of(std::string_view bytes) const {
  if (bytes.size() >= kMinSize) {
    const auto found = hashes_.find({bytes.data(), bytes.size()});
    if (found != hashes_.end()) return found->second;
  }
  return HashBytes(bytes);
}

Digest BlobHashes::DigestOf(Value value) const {
  if (value.type() == Type::kDigest) return value.as<Digest>();
  const Hash128 hash = Of(value.bytes());
  return {value.bytes().size(), hash.low, hash.high};
}

Hash128 HashProperty(Hash128 name, Value value, const BlobHashes& blobs) {
  const Type type = value.type();
  switch (type) {
    case Type::kCFrame:
      return Mix(name, type, value.as<CFrame>());
    case Type::kVector3:
      return Mix(name, type, value.as<Vector3>());
    case Type::kString:
    case Type::kDigest:
      return Mix(name, Type::kString, blobs.DigestOf(value));
    case Type::kRef:
      return Mix(name, type, value.as<InstanceId>() != kNoInstance);
    case Type::kInt64:
    case Type::kFloat:
    case Type::kDouble: {
      const auto integer = ExactInteger(value);
      return integer ? Mix(name, Type::kInt64, *integer) : Mix(name, Type::kDouble, RealOf(value));
    }
    default:
      if (HasViews(type)) return Mix(name, type, HashViews(value));
      const size_t size = CellSize(type);
      return size <= 16 ? MixPadded<16>(name, value, size)
                        : MixPadded<kMaxCellSize>(name, value, size);
  }
}

}  // namespace gd::inline golden
