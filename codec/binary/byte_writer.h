#ifndef GOLDENDIFF_CODEC_BINARY_BYTE_WRITER_H_
#define GOLDENDIFF_CODEC_BINARY_BYTE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "codec/binary/format.h"

namespace gd::inline codec {

// A little-endian number, or a struct of them with no padding.
template <typename T>
void AppendRaw(const T& value, std::string& out) {
  out.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

// A u32 size, then the bytes.
inline void AppendSized(std::string_view bytes, std::string& out) {
  AppendRaw(static_cast<uint32_t>(bytes.size()), out);
  out += bytes;
}

// Calls `word_at` once for each index, in order.
template <typename WordAt>
void AppendInterleaved(size_t count, WordAt word_at, std::string& out) {
  const size_t start = out.size();
  out.resize(start + count * sizeof(word_at(0)));
  char* const array = out.data() + start;
  for (size_t i = 0; i < count; ++i) StoreInterleaved(word_at(i), array, count, i);
}

// Each is stored as its difference from the one before. kNoInstance is the null referent, -1.
template <typename IdAt>
void AppendReferents(size_t count, IdAt id_at, std::string& out) {
  InstanceId last = 0;
  AppendInterleaved(
      count,
      [&](size_t i) {
        const InstanceId before = last;
        last = id_at(i);
        return Zigzag(static_cast<int32_t>(last - before));
      },
      out);
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_BYTE_WRITER_H_
