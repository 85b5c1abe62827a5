#ifndef GOLDENDIFF_CODEC_BINARY_INTERLEAVE_H_
#define GOLDENDIFF_CODEC_BINARY_INTERLEAVE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "codec/model/value.h"

// Whole interleaved arrays at vector speed. LoadInterleaved() in format.h defines the layout.
namespace gd::inline codec {

// One interleaved array of 32-bit words, which fills one field of each cell.
struct Lane {
  enum Coding : uint8_t { kPlain, kZigzag, kFloat };
  Coding coding;
  uint8_t offset;  // Of the field, in the cell.
};

inline constexpr std::array<Lane, 1> kPlainLane = {{{Lane::kPlain, 0}}};
inline constexpr std::array<Lane, 1> kZigzagLane = {{{Lane::kZigzag, 0}}};
inline constexpr std::array<Lane, 2> kUDimLanes = {{{Lane::kFloat, 0}, {Lane::kZigzag, 4}}};
// Both scales come before both offsets.
inline constexpr std::array<Lane, 4> kUDim2Lanes = {
    {{Lane::kFloat, 0}, {Lane::kFloat, 8}, {Lane::kZigzag, 4}, {Lane::kZigzag, 12}}};
inline constexpr std::array<Lane, 4> kFloatLanes = {
    {{Lane::kFloat, 0}, {Lane::kFloat, 4}, {Lane::kFloat, 8}, {Lane::kFloat, 12}}};
inline constexpr std::array<Lane, 4> kUniqueIdLanes = {
    {{Lane::kPlain, offsetof(UniqueId, index)},
     {Lane::kPlain, offsetof(UniqueId, time)},
     {Lane::kPlain, offsetof(UniqueId, random) + 4},
     {Lane::kPlain, offsetof(UniqueId, random)}}};

inline std::span<const Lane> FloatLanes(size_t count) {
  return std::span(kFloatLanes).first(count);
}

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

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_INTERLEAVE_H_
