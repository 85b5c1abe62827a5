#ifndef GOLDENDIFF_CODEC_BINARY_INTERLEAVE_H_
#define GOLDENDIFF_CODEC_BINARY_INTERLEAVE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// Whole interleaved arrays at vector speed. LoadInterleaved() in format.h defines the layout.
namespace gd {

// One interleaved array of 32-bit words, which fills one field of each cell.
struct Lane {
  enum Coding : uint8_t { kPlain, kZigzag, kFloat };
  Coding coding;
  uint8_t offset;  // Of the field, in the cell.
};

// `arrays` holds one array of `count` words for each lane. Decodes the first `rows` words of each
// into cells that lie `stride` bytes apart.
void DecodeLanes(const char* arrays, size_t count, std::span<const Lane> lanes, size_t rows,
                 void* cells, size_t stride);

// Decodes the first `out.size()` of `count` interleaved referents, which are stored as differences.
void DecodeReferents(const char* array, size_t count, std::span<uint32_t> out);

// Whether `bytes` is its first `period` bytes over and over.
bool Repeats(std::string_view bytes, size_t period);

// Whether interleaved `arrays` of `count` items hold one value each.
bool IsUniform(std::string_view arrays, size_t count);

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_BINARY_INTERLEAVE_H_
