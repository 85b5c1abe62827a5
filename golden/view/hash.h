#ifndef GOLDENDIFF_GOLDEN_VIEW_HASH_H_
#define GOLDENDIFF_GOLDEN_VIEW_HASH_H_

#include <cstddef>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "golden/view/view.h"

namespace gd::inline golden {

inline Hash128& operator+=(Hash128& sum, Hash128 term) {
  sum.low += term.low;
  sum.high += term.high;
  return sum;
}

Hash128 HashBytes(std::string_view bytes);

// The hashes of a Document's long strings. Thousands of rows can view one mesh, which is read once.
class BlobHashes {
 public:
  // Strings that `similar` has, at the same address, are not read again. It may be null.
  absl::Status Compute(const Document& document, const BlobHashes* similar,
                       const Execution& execution);

  // Equals HashBytes(bytes), for any bytes.
  Hash128 Of(std::string_view bytes) const;
  // For a string kind or a Type::kDigest.
  Digest DigestOf(Value value) const;

  static constexpr size_t kMinSize = 512;  // A shorter string is quicker to hash than to look up.

 private:
  HashMap<std::pair<const void*, size_t>, Hash128> hashes_;
};

// Of a canonical value under the name that hashes to `name`. It agrees with SameValue(), except
// that all references with a target are alike.
Hash128 HashProperty(Hash128 name, Value value, const BlobHashes& blobs);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_HASH_H_
