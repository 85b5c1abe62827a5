#include "codec/blob/cluster_grid.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/byte_reader.h"

namespace gd::inline codec {
namespace {

// A run is a value and a count. A count of 255 stands for the big-endian u16 after it.
bool SkipCellRuns(ByteReader& reader) {
  constexpr uint32_t kCellCount = 16'384;
  uint32_t total = 0;
  while (total < kCellCount && reader.ok()) {
    reader.Read<uint8_t>();
    uint32_t count = reader.Read<uint8_t>();
    if (count == 255) {
      const auto [high, low] = reader.Read<std::array<uint8_t, 2>>();
      count = high << 8 | low;
    }
    total += count;
  }
  return reader.ok() && total == kCellCount;
}

}  // namespace

std::optional<std::string> SortedClusterGrid(std::string_view blob) {
  std::map<std::array<int16_t, 3>, std::string_view> chunks;
  for (ByteReader reader(blob); !reader.rest().empty();) {
    const size_t start = reader.offset();
    const auto position = reader.Read<std::array<int16_t, 3>>();
    // Each chunk has two bytes for each cell, in two streams of runs.
    for (int stream = 0; stream < 2; ++stream) {
      if (!SkipCellRuns(reader)) return std::nullopt;
    }
    if (!chunks.emplace(position, blob.substr(start, reader.offset() - start)).second) {
      return std::nullopt;
    }
  }
  std::string sorted;
  for (const auto& [position, chunk] : chunks) sorted += chunk;
  return sorted;
}

}  // namespace gd::inline codec
