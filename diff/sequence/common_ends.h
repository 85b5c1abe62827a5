#ifndef GOLDENDIFF_DIFF_SEQUENCE_COMMON_ENDS_H_
#define GOLDENDIFF_DIFF_SEQUENCE_COMMON_ENDS_H_

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>

// How many bytes two texts share at each end.
namespace gd::inline diff {

inline size_t CommonPrefixSize(std::string_view a, std::string_view b) {
  const size_t limit = std::min(a.size(), b.size());
  size_t size = 0;
  while (size + 16 <= limit && std::memcmp(&a[size], &b[size], 16) == 0) size += 16;
  while (size < limit && a[size] == b[size]) ++size;
  return size;
}

inline size_t CommonSuffixSize(std::string_view a, std::string_view b) {
  const size_t limit = std::min(a.size(), b.size());
  size_t size = 0;
  while (size + 16 <= limit &&
         std::memcmp(&a[a.size() - size - 16], &b[b.size() - size - 16], 16) == 0) {
    size += 16;
  }
  while (size < limit && a[a.size() - size - 1] == b[b.size() - size - 1]) ++size;
  return size;
}

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_COMMON_ENDS_H_
