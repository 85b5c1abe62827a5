#ifndef GOLDENDIFF_DIFF_MERGE_SAVED_PROPERTIES_H_
#define GOLDENDIFF_DIFF_MERGE_SAVED_PROPERTIES_H_

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "codec/model/attributes.h"
#include "codec/model/document.h"
#include "diff/merge/merge_state.h"
#include "golden/schema/schema.h"

// Copies properties from theirs into the result, as theirs saved them. One property can have
// several spellings: an old file saves `MeshId` where a new one saves `MeshContent`. Taking
// "MeshContent" removes ours' spelling, whichever that is, and brings in theirs'.
namespace gd::inline diff {

// The API name under which SavedProperties knows a property of the view. They differ for retired
// properties and second spellings, which go with the property that they spell.
std::string_view StoredName(const ClassSchema& schema, std::string_view view_name);

class SavedProperties {
 public:
  explicit SavedProperties(MergeState& state) : state_(&state) {}

  // Gives a new instance everything that theirs has.
  void TakeAll(InstanceId theirs_id);

  // The properties, and the attributes with their `@`, that the branch saves otherwise than the
  // base does. This includes what views hide.
  std::vector<std::string_view> ChangedNames(const Branch& branch, InstanceId base_id);

  // Takes the named properties and attributes.
  void Take(const Versions& ids, std::span<const std::string_view> names);

  // Empties a property, in each spelling that the result has.
  void Clear(const Versions& ids, std::string_view name);

  // Replaces a string, under the name that Studio saves today and with the type that a side has.
  void SetString(const Versions& ids, std::string_view name, std::string_view bytes);

 private:
  struct SavedColumn {
    const Column* column;
    Migration migration;
    std::vector<std::string_view> successors;  // Of a retired one. CornerRadius gives four radii.
  };
  using Sources = absl::InlinedVector<SavedColumn, 1>;
  using Layout = std::map<std::string_view, Sources>;  // By API name.

  const Layout& LayoutOf(const Table& table);
  std::span<const SavedColumn> SourcesOf(const Document& document, InstanceId id,
                                         std::string_view name);
  // The properties in which some rows of two tables may differ.
  const std::vector<std::string_view>& VaryingNames(const Table& a, const Table& b);
  bool KeptAsInBase(const Branch& branch, InstanceId base_id, std::string_view name);
  bool KeptAsInBase(const Branch& branch, std::string_view name, Value base_value, Value value);
  Value ForResult(std::string_view name, Value theirs_value);
  void SplitSharedSource(InstanceId ours_id, const Column& column);
  void TakeProperty(const Versions& ids, std::string_view name,
                    std::span<const std::string_view> all_taken);
  void TakeAttributes(const Versions& ids, std::span<const std::string_view> names);

  MergeState* state_;
  std::map<const Table*, Layout> layouts_;
  std::map<std::pair<const Table*, const Table*>, std::vector<std::string_view>> varying_names_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_SAVED_PROPERTIES_H_
