#include "testing/blobs/samples.h"

#include <zstd.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/blob/union_mesh.h"
#include "codec/model/value.h"
#include "golden/save/save.h"

namespace gd::inline harness {
namespace {

using namespace std::string_view_literals;

// What the Edgebreaker symbols CLE give. With the corners below, they face outwards.
constexpr std::array<uint32_t, 12> kTetrahedronIndices = {0, 1, 2, 3, 0, 2, 1, 3, 2, 0, 3, 1};
constexpr std::array<uint8_t, 4> kOpaqueRed = {255, 0, 0, 255};

std::array<Vector3, 4> TetrahedronCorners(float size) {
  return {{{0, 0, 0}, {0, size, 0}, {size, 0, 0}, {0, 0, size}}};
}

// The first step is in the long form.
std::string TetrahedronIndexSteps() {
  std::string steps("\x80\0\0"sv);
  for (size_t i = 1; i < kTetrahedronIndices.size(); ++i) {
    steps += static_cast<char>((kTetrahedronIndices[i] - kTetrahedronIndices[i - 1]) & 127);
  }
  return steps;
}

}  // namespace

// One hull is coded, and the other is plain.
std::string SampleHullsContent(float size) {
  const std::string plain =
      Packed(2, 0, 12, kTetrahedronIndices, 2, 0, 12, TetrahedronCorners(size));
  return Packed(1, 4, 4, 4, 4, static_cast<uint32_t>(plain.size()), 7, 4, 48, Vector3{},
                Vector3{size, size, size}, plain, 0b0'101'111, TetrahedronCorners(size));
}

std::string CompressedHulls(std::string_view content) {
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), 1));
  return Packed("CSGPHS", 8, '\2', '\0', frame);
}

std::string SampleHulls(uint32_t version, float size) {
  const std::string header = Packed("CSGPHS", version, version >= 7 ? "\2" : "");
  if (version == 0) return header + "BLOCK";
  if (version == 8) return CompressedHulls(SampleHullsContent(size));
  const std::string hull = Packed(16, std::array<float, 4>{}, 16, std::array<float, 4>{0, 0, 0, 1},
                                  12, 4, TetrahedronCorners(size), 12, kTetrahedronIndices);
  return Packed(header, std::string(version >= 6 ? 40 : 0, '\0'), hull, hull);
}

std::string SampleUnionMesh(uint32_t version, float size) {
  const std::string header = Packed("CSGMDL", version);
  if (version == 5) {
    const uint16_t count = 4;
    const std::string directions = Packed(count, 24, std::string(24, '\0'));
    // A last triangle stands for a coarser copy.
    return Packed(ToggleUnionMeshMask(header), count, TetrahedronCorners(size), directions, count,
                  kOpaqueRed, kOpaqueRed, kOpaqueRed, kOpaqueRed, count, "\1\1\1\1", count,
                  std::string(32, '\0'), directions, 15, 17, TetrahedronIndexSteps(), "\1\1\x7E",
                  '\3', 0, 12, 15);
  }
  std::string blob = Packed(header, std::string(32, 'h'), 4, 84);
  for (const Vector3& corner : TetrahedronCorners(size)) {
    blob += Packed(corner, Vector3{}, kOpaqueRed, std::string(56, '\0'));
  }
  return ToggleUnionMeshMask(
      Packed(blob, 12, kTetrahedronIndices, version == 4 ? Packed(2, 0, 12) : ""));
}

std::string SampleSolidMesh() {
  const std::string zeros = Packed(uint64_t{12}, std::string(12, '\0'));
  const std::string content =
      Packed("SolidMesh", 0, uint64_t{4}, TetrahedronCorners(3), uint64_t{1}, Vector3{},
             uint64_t{0}, uint64_t{1}, Color3{1, 0, 0}, uint64_t{12}, TetrahedronIndexSteps(),
             zeros, uint64_t{0}, zeros);
  return Packed("\3\1", uint64_t{content.size()}, static_cast<uint32_t>(content.size()), content);
}

std::string SampleModel(std::string_view class_name, std::string_view name,
                        std::vector<NamedValue> properties) {
  DocumentBuilder builder;
  properties.push_back({"Name", {Type::kString, &name}});
  builder.Add(kNoInstance, class_name, properties);
  return EncodeDocument(std::move(builder).Finish(), Encoding::kBinary).value();
}

std::string SampleClusterGrid(std::initializer_list<int16_t> positions) {
  std::string blob;
  for (const int16_t x : positions) {
    blob +=
        Packed(Vector3int16{x, 0, 0}, static_cast<char>(x), "\x04\x28\xFF\x3F\xFC\x11\xFF\x40\0"sv);
  }
  return blob;
}

std::string SampleFloatCurve(std::initializer_list<std::pair<int32_t, float>> keys,
                             bool has_old_times) {
  const auto count = static_cast<uint32_t>(keys.size());
  std::string values = Packed(1, count);
  std::string times = has_old_times ? Packed(0, 2400.0f, count) : Packed(1, count);
  for (const auto& [tick, value] : keys) {
    values += Packed('\1', '\0', value, 0.0f, 0.0f);
    times += has_old_times ? Packed(static_cast<float>(tick)) : Packed(tick);
  }
  return values + times;
}

std::string SampleCollisionGroups(const std::vector<std::pair<std::string, int32_t>>& groups) {
  std::string blob = Packed('\1', static_cast<char>(groups.size()));
  for (char id = 0; const auto& [name, mask] : groups) {
    blob += Packed(id++, '\4', mask, static_cast<char>(name.size()), name);
  }
  return blob;
}

std::string SampleStyle(std::initializer_list<std::pair<std::string_view, double>> properties) {
  std::string blob = Packed(static_cast<uint32_t>(properties.size()));
  for (const auto& [name, number] : properties) {
    blob += Packed(static_cast<uint32_t>(name.size()), name, '\6', number);
  }
  return blob;
}

}  // namespace gd::inline harness
