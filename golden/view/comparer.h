#ifndef GOLDENDIFF_GOLDEN_VIEW_COMPARER_H_
#define GOLDENDIFF_GOLDEN_VIEW_COMPARER_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/arena.h"
#include "codec/model/value.h"
#include "golden/view/view.h"

// Lists the properties in which two instances differ. For a part that was anchored and got a new
// `UniqueId`, it gives `Anchored`: false to true, and counts one hidden difference.
namespace gd::inline golden {

// Where the content lacks the property, the value is the class's default, or absent if it has none.
struct PropertyDifference {
  std::string_view name;  // As in Property.
  Value old_value, new_value;
  std::string_view enum_name;
};

// It remembers, for each pair of tables, which
// columns can differ at all. Use one for each thread.
class PropertyComparer {
 public:
  // Floats no further apart than `tolerance` count as a hidden difference.
  PropertyComparer(const View& old_view, const View& new_view, double tolerance);
  PropertyComparer(PropertyComparer&&) noexcept;
  PropertyComparer& operator=(PropertyComparer&&) noexcept;
  ~PropertyComparer();

  // Whether two references, of which one may be kNoInstance, mean the same.
  using SameTarget = absl::FunctionRef<bool(InstanceId old_target, InstanceId new_target)>;

  // Appends the differences in the order of View::Properties(), and returns how many more are
  // hidden. If the classes differ, so may two defaults. Names and values live as long as the views
  // and `arena`.
  uint32_t Compare(InstanceId old_id, InstanceId new_id, SameTarget same_target, Arena& arena,
                   std::vector<PropertyDifference>& differences);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_COMPARER_H_
