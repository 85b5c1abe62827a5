#ifndef GOLDENDIFF_TESTING_BLOBS_SAMPLES_H_
#define GOLDENDIFF_TESTING_BLOBS_SAMPLES_H_

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "codec/model/builder.h"

// Small blobs of each format and version, put together byte by byte, for tests and as fuzz seeds.
//
//   DecodeMesh(SampleHulls(8))  // Two tetrahedra.
namespace gd::inline harness {

// Numbers and structs as they are in memory, and strings as their bytes.
template <typename... Items>
std::string Packed(const Items&... items) {
  std::string bytes;
  const auto append = [&]<typename Item>(const Item& item) {
    if constexpr (std::is_convertible_v<Item, std::string_view>) {
      bytes += item;
    } else {
      bytes.append(reinterpret_cast<const char*>(&item), sizeof(item));
    }
  };
  (append(items), ...);
  return bytes;
}

// Each tetrahedron has its corners at the origin and `size` studs along each axis.
std::string SampleHulls(uint32_t version, float size = 3);      // Two of them.
std::string SampleUnionMesh(uint32_t version, float size = 3);  // One, in red.
std::string SampleSolidMesh();                                  // The same, of size 3.

// Version 8 of the hulls, before and after compression.
std::string SampleHullsContent(float size = 3);
std::string CompressedHulls(std::string_view content);

// A binary model of one instance.
std::string SampleModel(std::string_view class_name, std::string_view name,
                        std::vector<NamedValue> properties);

// Chunks at these x positions, each with its own content.
std::string SampleClusterGrid(std::initializer_list<int16_t> positions);

// Linear keys, each a tick and a value.
std::string SampleFloatCurve(std::initializer_list<std::pair<int32_t, float>> keys,
                             bool has_old_times = false);

// Names and masks, with ids from 0.
std::string SampleCollisionGroups(const std::vector<std::pair<std::string, int32_t>>& groups);

// Properties that hold doubles, in the given order.
std::string SampleStyle(std::initializer_list<std::pair<std::string_view, double>> properties);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_BLOBS_SAMPLES_H_
