#ifndef GOLDENDIFF_DIFF_MERGE_MINOR_CHANGES_H_
#define GOLDENDIFF_DIFF_MERGE_MINOR_CHANGES_H_

#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "diff/merge/merge.h"
#include "golden/view/comparer.h"
#include "golden/view/rules.h"

// Tells an edit from a difference that nobody meant. If a save moved a part by 0.00003 studs, and
// the other side dragged or removed that part, the two sides do not disagree.
//
// A minor change is still merged where the other side left the property alone.
namespace gd::inline diff {

class MinorChanges {
 public:
  // Fails with InvalidArgument if `either_side` holds something other than a property.
  static absl::StatusOr<MinorChanges> Create(const MergeOptions& options);

  double tolerance() const { return tolerance_; }

  // Whether two canonical values differ only by rounding, or within the tolerance.
  bool AreClose(Value a, Value b) const;

  // Whether the values are close, or the difference is in data that Studio derives, or in a
  // property where the team accepts either side.
  bool Include(std::string_view class_name, const PropertyDifference& difference) const;

 private:
  MinorChanges(double tolerance, Rules either_side)
      : tolerance_(tolerance), either_side_(std::move(either_side)) {}

  double tolerance_;
  Rules either_side_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_MINOR_CHANGES_H_
