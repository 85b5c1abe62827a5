#ifndef GOLDENDIFF_CODEC_MODEL_ROTATION_IDS_H_
#define GOLDENDIFF_CODEC_MODEL_ROTATION_IDS_H_

#include <cstdint>

#include "codec/model/value.h"

// Binary files and attributes store each of the 24 axis-aligned rotations as one byte. The id 0
// means that the rotation's own numbers follow.
namespace gd::inline codec {

// The CFrame at the origin with this id's rotation, or with `undefined_rotation_id` set.
const CFrame& CFrameOfRotationId(uint8_t id);

// The id that reads back as exactly this rotation, bit for bit, or else 0.
uint8_t RotationIdOf(const CFrame& frame);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_ROTATION_IDS_H_
