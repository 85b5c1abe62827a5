#ifndef GOLDENDIFF_GOLDEN_VIEW_NORMAL_BLOBS_H_
#define GOLDENDIFF_GOLDEN_VIEW_NORMAL_BLOBS_H_

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "base/arena.h"
#include "codec/blob/registry.h"
#include "codec/model/value.h"
#include "golden/view/hash.h"

// A packed value can be saved in several ways, and the choice is noise. For example, terrain that
// was added and dug away again leaves chunks of air. A view shows each blob in its normal form.
namespace gd::inline golden {

// It remembers the long blobs, since a view reads each value several times. Threads may share one.
class NormalBlobs {
 public:
  NormalBlobs() = default;
  // Starts with the blobs that `similar` was asked for. They are known by their content.
  explicit NormalBlobs(const NormalBlobs* similar);

  // Takes a canonical value, and returns the same Value if that is its normal form. Otherwise the
  // result lives as long as this object and `arena`.
  Value Of(Value value, BlobKind kind, const BlobHashes& hashes, Arena& arena) const;

 private:
  struct Known {
    std::shared_ptr<const std::string> normal;  // Null if the blob is in its normal form.
    bool was_asked_for = false;
  };

  mutable std::mutex mutex_;
  mutable std::map<std::pair<BlobKind, Hash128>, Known> long_blobs_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_NORMAL_BLOBS_H_
