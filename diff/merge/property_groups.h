#ifndef GOLDENDIFF_DIFF_MERGE_PROPERTY_GROUPS_H_
#define GOLDENDIFF_DIFF_MERGE_PROPERTY_GROUPS_H_

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "diff/merge/merge_state.h"
#include "diff/merge/saved_properties.h"
#include "golden/schema/schema.h"
#include "golden/view/comparer.h"

// Sorts what a side changed in one instance into the groups that a merge takes whole, and says how
// much each change counts. If ours gave a part another mesh, and Studio recomputed its hulls in
// theirs, both changed the group "MeshContent", but only ours by an edit.
namespace gd::inline diff {

// A change gives way to one of a greater weight. Only two edits can conflict.
enum class ChangeWeight : uint8_t {
  kNone,
  kHidden,  // Noise, or another spelling of the same value.
  kMinor,
  kRederived,  // Studio computed it from descendants that the side changed.
  kEdit,
};

struct GroupChange {
  ChangeWeight weight = ChangeWeight::kNone;
  std::vector<std::string_view> names;    // Of all that changed, as SavedProperties names them.
  std::vector<PropertyDifference> edits;  // The differences that are not minor.
};

using GroupChanges = std::map<std::string_view, GroupChange>;

class PropertyGrouping {
 public:
  PropertyGrouping(const MergeState& state, const Versions& ids);

  const ClassSchema& schema() const { return theirs_; }

  // Takes a name as a view has it. If the sides disagree on the class, a property that only one of
  // the two classes has belongs with the class.
  std::string_view GroupFor(std::string_view property) const;

  void Add(GroupChanges& changes, const PropertyDifference& difference, bool is_minor) const;
  void AddHidden(GroupChanges& changes, std::string_view stored_name, bool changed_within) const;

 private:
  ClassSchema ours_, theirs_;
  bool classes_differ_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_PROPERTY_GROUPS_H_
