#include "base/md5.h"

#include <md5.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"

namespace gd::inline base {

std::string Md5Hex(std::string_view bytes) {
  MD5_CTX context;
  MD5Init(&context);
  MD5Update(&context, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  std::string digest(MD5_DIGEST_LENGTH, '\0');
  MD5Final(reinterpret_cast<uint8_t*>(digest.data()), &context);
  return absl::BytesToHexString(digest);
}

}  // namespace gd::inline base
