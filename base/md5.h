// MD5, by which Roblox names some blobs. It is no protection against anyone.
//
//   Md5Hex("abc") == "900150983cd24fb0d6963f7d28e17f72"
#ifndef GOLDENDIFF_BASE_MD5_H_
#define GOLDENDIFF_BASE_MD5_H_

#include <string>
#include <string_view>

namespace gd::inline base {

// 32 hex digits in lower case.
std::string Md5Hex(std::string_view bytes);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_MD5_H_
