#ifndef GOLDENDIFF_CODEC_BLOB_READ_ITEMS_H_
#define GOLDENDIFF_CODEC_BLOB_READ_ITEMS_H_

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/byte_reader.h"

// Reads an array whose length comes from a blob, and allocates only if its bytes are there.
//
//   const std::vector<Vector3> positions = ReadItems<Vector3>(reader, reader.Read<uint32_t>());
namespace gd::inline codec {

template <typename Item>
std::vector<Item> ReadItems(ByteReader& reader, uint64_t count) {
  const bool overflows = count > UINT64_MAX / sizeof(Item);
  const std::string_view bytes = reader.ReadBytes(overflows ? UINT64_MAX : count * sizeof(Item));
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), bytes.size());
  return items;
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_READ_ITEMS_H_
