#ifndef GOLDENDIFF_CODEC_READ_EXPANSION_H_
#define GOLDENDIFF_CODEC_READ_EXPANSION_H_

#include <cstdint>

#include "absl/status/status.h"
#include "codec/model/document.h"

namespace gd::inline codec {

// A file holds a name once, but goldens and reports repeat it: a class's or a property's for each
// instance, and an instance's in the path of every descendant and of every reference to those.
// Fails if that alone would come to more than `max_bytes`. Names and paths of ordinary length are
// free.
absl::Status CheckExpansionOfNames(const Document& document, uint64_t max_bytes);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_READ_EXPANSION_H_
