#include "codec/blob/edgebreaker.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace gd::inline codec {
namespace {

// Real hulls have at most a few hundred vertices. The limit keeps each step short.
constexpr size_t kLargestRing = 1024;

// In the order of their codes, which are 100, 101, 110, 111 and 0.
enum class EdgeSymbol : uint8_t { kSplit, kLeft, kRight, kEnd, kCreate };

struct EdgeStep {
  EdgeSymbol symbol;
  int32_t split_size = 0;  // For kSplit: how many of the ring's last vertices are closed first.
};

std::optional<std::vector<EdgeStep>> ReadEdgeSteps(std::span<const uint32_t> words,
                                                   uint32_t bit_count, size_t max_count) {
  if (words.size() != (uint64_t{bit_count} + 31) / 32) return std::nullopt;
  // A word is read from its top bit, but the last one has its bits at the low end.
  const auto bit = [&](uint32_t at) {
    const uint32_t width = std::min(bit_count - at / 32 * 32, 32U);
    return words[at / 32] >> (width - 1 - at % 32) & 1;
  };
  std::vector<EdgeStep> steps;
  for (uint32_t at = 0; at < bit_count;) {
    if (steps.size() == max_count) return std::nullopt;
    if (bit(at++) == 0) {
      steps.push_back({EdgeSymbol::kCreate});
    } else if (bit_count - at >= 2) {
      steps.push_back({static_cast<EdgeSymbol>(bit(at) << 1 | bit(at + 1))});
      at += 2;
    } else {
      return std::nullopt;
    }
  }
  return steps;
}

// Splits and ends pair like brackets. The steps between a pair close the ring that was split off,
// so its size is the number of vertices that they take out of it.
void MeasureSplits(std::span<EdgeStep> steps) {
  constexpr int kVerticesTaken[] = {-1, 1, 1, 3, -1};
  std::vector<std::pair<EdgeStep*, int32_t>> open_splits;
  int32_t taken = 0;
  for (EdgeStep& step : steps) {
    taken += kVerticesTaken[static_cast<int>(step.symbol)];
    if (step.symbol == EdgeSymbol::kSplit) open_splits.emplace_back(&step, taken);
    if (step.symbol == EdgeSymbol::kEnd && !open_splits.empty()) {
      open_splits.back().first->split_size = taken - open_splits.back().second;
      open_splits.pop_back();
    }
  }
}

}  // namespace

bool DecodeEdgebreaker(std::span<const uint32_t> words, uint32_t bit_count, TriangleMesh& mesh) {
  // A closed surface has fewer than two triangles for each vertex.
  std::optional<std::vector<EdgeStep>> steps =
      ReadEdgeSteps(words, bit_count, 2 * mesh.positions.size());
  if (!steps) return false;
  MeasureSplits(*steps);

  std::vector<std::vector<uint32_t>> rings;  // The last is being closed.
  uint32_t next_vertex = 0;
  for (const auto& [symbol, split_size] : *steps) {
    if (rings.empty()) {
      rings.push_back({next_vertex, next_vertex + 1, next_vertex + 2});
      mesh.indices.insert(mesh.indices.end(), rings[0].begin(), rings[0].end());
      next_vertex += 3;
      ++mesh.hull_count;
    }
    std::vector<uint32_t>& ring = rings.back();
    if (ring.size() < 3 || ring.size() > kLargestRing) return false;
    const auto add_triangle = [&](uint32_t vertex) {
      mesh.indices.insert(mesh.indices.end(), {vertex, ring.front(), ring.back()});
    };
    switch (symbol) {
      case EdgeSymbol::kCreate:
        add_triangle(next_vertex);
        ring.insert(ring.begin(), next_vertex++);
        break;
      case EdgeSymbol::kRight:
        add_triangle(ring[1]);
        ring.erase(ring.begin());
        break;
      case EdgeSymbol::kLeft:
        add_triangle(ring[ring.size() - 2]);
        ring.pop_back();
        break;
      case EdgeSymbol::kSplit: {
        if (split_size < 3 || std::cmp_greater(split_size, ring.size())) return false;
        std::vector<uint32_t> last_part(ring.end() - split_size, ring.end());
        add_triangle(last_part[0]);
        ring = std::vector(ring.begin(), ring.end() - (split_size - 1));
        rings.push_back(std::move(last_part));
        break;
      }
      case EdgeSymbol::kEnd:
        if (ring.size() != 3) return false;
        add_triangle(ring[1]);
        rings.pop_back();
        break;
    }
  }
  return rings.empty() && next_vertex == mesh.positions.size();
}

}  // namespace gd::inline codec
