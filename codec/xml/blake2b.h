#ifndef GOLDENDIFF_CODEC_XML_BLAKE2B_H_
#define GOLDENDIFF_CODEC_XML_BLAKE2B_H_

#include <string>
#include <string_view>

namespace gd::inline codec {

// The 16 bytes of unkeyed BLAKE2b-128 (RFC 7693), by which Studio names a shared string in XML.
// Any name would load, but another would change every line that uses one.
std::string Blake2b128(std::string_view bytes);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_BLAKE2B_H_
