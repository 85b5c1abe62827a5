#ifndef GOLDENDIFF_GOLDEN_VIEW_CHURN_H_
#define GOLDENDIFF_GOLDEN_VIEW_CHURN_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "golden/view/saved_columns.h"
#include "golden/view/view.h"

// Churn is a difference that a save probably made, but that an author could have made too. Unlike
// noise it is never hidden: it stays in the diff, and a report gives each kind one line.
//
// For example, a newer Studio saves `Lighting.Quality`, which the schema lacks. We do not know its
// default, so we cannot tell whether someone also set it.
namespace gd::inline golden {

enum class Churn : uint8_t {
  kNone,
  kRojoTarget,       // A Rojo reference to an instance outside the file has another id.
  kHulls,            // The same mesh has other collision hulls, of a fidelity that we cannot read.
  kNewProperty,      // The old file did not save the property, and Studio has now filled it in.
  kDroppedProperty,  // The new file no longer saves the property.
  kEditorState,      // Studio changes the property as one works, such as a scroll position.
};

// It remembers what it has found out about each class. Use one for each thread.
class ChurnFinder {
 public:
  ChurnFinder(const View& old_view, const View& new_view) : old_(&old_view), new_(&new_view) {}

  // Takes a difference that PropertyComparer gave for the two instances.
  Churn Of(InstanceId old_id, InstanceId new_id, std::string_view property, Value old_value,
           Value new_value);

 private:
  const SavedColumns::Class& SavedIn(const View& view, std::string_view class_name);
  // Whether only this view's file saves the property, and the instance has the usual value in it.
  bool IsFilledInOnlyBy(const View& view, InstanceId id, std::string_view property);

  const View *old_, *new_;
  HashMap<std::tuple<const View*, std::string_view, std::string_view>, HashSet<InstanceId>>
      filled_in_;
  std::optional<SavedColumns> old_columns_, new_columns_;
  Arena names_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_CHURN_H_
