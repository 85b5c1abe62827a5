#include "codec/model/rotation_ids.h"

#include <array>
#include <bit>
#include <cstdint>

namespace gd::inline codec {
namespace {

constexpr int kDirectionCount = 6;  // +X, +Y, +Z, -X, -Y, -Z

constexpr std::array<int, 3> Direction(int index) {
  std::array<int, 3> direction{};
  direction[index % 3] = index < 3 ? 1 : -1;
  return direction;
}

// id - 1 is 6a + b, for the directions a and b of the first two columns.
constexpr std::array<CFrame, 256> kFrames = [] {
  std::array<CFrame, 256> frames{};
  for (int id = 1; id < 256; ++id) {
    const int a = (id - 1) / kDirectionCount, b = (id - 1) % kDirectionCount;
    if (a >= kDirectionCount || a % 3 == b % 3) {
      frames[id].undefined_rotation_id = id;
      continue;
    }
    const std::array<int, 3> x = Direction(a), y = Direction(b);
    for (size_t row = 0; row < 3; ++row) {
      const size_t next = (row + 1) % 3, last = (row + 2) % 3;
      frames[id].rotation[3 * row] = static_cast<float>(x[row]);
      frames[id].rotation[3 * row + 1] = static_cast<float>(y[row]);
      frames[id].rotation[3 * row + 2] = static_cast<float>(x[next] * y[last] - x[last] * y[next]);
    }
  }
  return frames;
}();

int DirectionOfColumn(const CFrame& frame, size_t column) {
  for (size_t row = 0; row < 3; ++row) {
    const float entry = frame.rotation[3 * row + column];
    if (entry != 0) return static_cast<int>(entry > 0 ? row : row + 3);
  }
  return 0;
}

}  // namespace

const CFrame& CFrameOfRotationId(uint8_t id) { return kFrames[id]; }

uint8_t RotationIdOf(const CFrame& frame) {
  if (frame.undefined_rotation_id != 0) return static_cast<uint8_t>(frame.undefined_rotation_id);
  const int id = 1 + kDirectionCount * DirectionOfColumn(frame, 0) + DirectionOfColumn(frame, 1);
  using Bits = std::array<uint32_t, 9>;
  const bool exact =
      std::bit_cast<Bits>(frame.rotation) == std::bit_cast<Bits>(kFrames[id].rotation);
  return exact ? static_cast<uint8_t>(id) : 0;
}

}  // namespace gd::inline codec
