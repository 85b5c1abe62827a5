#ifndef GOLDENDIFF_CODEC_BINARY_FORMAT_H_
#define GOLDENDIFF_CODEC_BINARY_FORMAT_H_

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "codec/model/value.h"

// The facts of the binary format that reading and writing share. See also
// codec/model/rotation_ids.h.
namespace gd::inline codec {

// A file starts with the magic, a u16 version of 0, the u32 counts of classes and of instances,
// and 8 reserved bytes. The magic's last six bytes are there to reveal conversions meant for text.
inline constexpr std::string_view kBinaryMagic = "<roblox!\x89\xff\r\n\x1a\n";
inline constexpr std::string_view kBinaryPrefix = kBinaryMagic.substr(0, 8);
inline constexpr size_t kFileHeaderSize = 32;

// A chunk starts with its name, its u32 compressed size (0 if it is stored raw), its u32
// decompressed size, and 4 reserved bytes.
inline constexpr size_t kChunkHeaderSize = 16;
inline constexpr std::string_view kMetadataChunk = "META";
inline constexpr std::string_view kSharedStringsChunk = "SSTR";
inline constexpr std::string_view kInstancesChunk = "INST";
inline constexpr std::string_view kPropertyChunk = "PROP";
inline constexpr std::string_view kParentsChunk = "PRNT";
inline constexpr std::string_view kEndChunk{"END\0", 4};
inline constexpr std::string_view kEndPayload = "</roblox>";
inline constexpr std::string_view kZstdMagic = "\x28\xb5\x2f\xfd";
inline constexpr size_t kSharedStringHashSize = 16;
inline constexpr int32_t kNullReferent = -1;

// By type id.
inline constexpr std::array kBinaryTypes = {
    Type::kUnknownBinary,
    Type::kString,
    Type::kBool,
    Type::kInt32,  // 0x00
    Type::kFloat,
    Type::kDouble,
    Type::kUDim,
    Type::kUDim2,  // 0x04
    Type::kRay,
    Type::kFaces,
    Type::kAxes,
    Type::kBrickColor,  // 0x08
    Type::kColor3,
    Type::kVector2,
    Type::kVector3,
    Type::kVector2int16,  // 0x0C
    Type::kCFrame,
    Type::kQuaternionCFrame,
    Type::kEnum,
    Type::kRef,  // 0x10
    Type::kVector3int16,
    Type::kNumberSequence,
    Type::kColorSequence,
    Type::kNumberRange,  // 0x14
    Type::kRect,
    Type::kPhysicalProperties,
    Type::kColor3uint8,
    Type::kInt64,  // 0x18
    Type::kSharedString,
    Type::kBytecode,
    Type::kOptionalCFrame,
    Type::kUniqueId,  // 0x1C
    Type::kFont,
    Type::kSecurityCapabilities,
    Type::kContent,  // 0x20
};

constexpr Type TypeOfBinaryId(uint8_t id) {
  return id < kBinaryTypes.size() ? kBinaryTypes[id] : Type::kUnknownBinary;
}

// 0 for a type that has no id.
constexpr uint8_t BinaryIdOf(Type type) {
  if (type == Type::kProtectedString || type == Type::kBinaryString || type == Type::kContentId) {
    type = Type::kString;
  }
  if (type == Type::kNetAssetRef) type = Type::kSharedString;
  for (size_t id = 0; id < kBinaryTypes.size(); ++id) {
    if (kBinaryTypes[id] == type) return static_cast<uint8_t>(id);
  }
  return 0;
}

// Signed numbers are stored with the sign in the lowest bit: 0, -1, 1, -2 become 0, 1, 2, 3.
template <std::signed_integral Signed, typename Word = std::make_unsigned_t<Signed>>
constexpr Word Zigzag(Signed value) {
  return static_cast<Word>(value) << 1 ^ static_cast<Word>(value >> (8 * sizeof(Word) - 1));
}
template <std::unsigned_integral Word>
constexpr std::make_signed_t<Word> Unzigzag(Word word) {
  return static_cast<std::make_signed_t<Word>>(word >> 1 ^ (0 - (word & 1)));
}

// Floats too have their sign in the lowest bit, where IEEE 754 has it in the highest.
constexpr uint32_t WordOfFloat(float value) { return std::rotl(std::bit_cast<uint32_t>(value), 1); }

// An interleaved array of `count` words has the highest byte of each, then the next, and so on.
// A UniqueId is two such arrays of 64 bits: index << 32 | time, then rotl(random, 1).
template <std::unsigned_integral Word>
inline Word LoadInterleaved(const char* array, size_t count, size_t index) {
  Word word = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < sizeof(Word); ++i) {
    word = word << 8 | static_cast<uint8_t>(array[i * count + index]);
  }
  return word;
}
template <std::unsigned_integral Word>
inline void StoreInterleaved(Word word, char* array, size_t count, size_t index) {
#pragma GCC unroll 8
  for (size_t i = 0; i < sizeof(Word); ++i) {
    array[i * count + index] = static_cast<char>(word >> 8 * (sizeof(Word) - 1 - i));
  }
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_FORMAT_H_
