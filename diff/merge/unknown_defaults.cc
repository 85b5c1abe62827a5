#include "diff/merge/unknown_defaults.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

// By class, the properties that the schema lacks and that only some of the sides' tables have.
std::map<std::string_view, std::set<std::string_view>> PartlySavedProperties(
    const MergeState& state) {
  std::map<std::string_view, std::vector<const Table*>> tables;
  for (const Version side : {Version::kOurs, Version::kTheirs}) {
    for (const Table& table : state.view(side).document().tables) {
      tables[table.class_name].push_back(&table);
    }
  }
  std::map<std::string_view, std::set<std::string_view>> properties;
  for (const auto& [class_name, of_class] : tables) {
    std::map<std::string_view, size_t> counts;
    for (const Table* table : of_class) {
      for (const Column& column : table->columns) {
        if (column.type != Type::kRef && column.type < Type::kUnknownBinary) ++counts[column.name];
      }
    }
    const ClassSchema schema(class_name);
    for (const auto& [name, count] : counts) {
      if (count < of_class.size() && !schema.Find(name)) properties[class_name].insert(name);
    }
  }
  return properties;
}

bool AreAllIdentical(const std::vector<Value>& values) {
  return std::ranges::all_of(values, [&](Value value) { return Identical(value, values[0]); });
}

void FillOneProperty(MergeState& state, const std::vector<InstanceId>& ids, std::string_view name) {
  std::vector<InstanceId> lacking;
  std::vector<Value> values, filled_in;  // The second are on instances that had none in the base.
  bool is_saved_by_ours = false, is_saved_by_theirs = false;
  const auto saves = [&](Version version, InstanceId id) {
    const InstanceId own = state.IdIn(version, id);
    return own != kNoInstance && state.view(version).document().Find(own, name);
  };
  for (const InstanceId id : ids) {
    const Value value = state.editor.Find(id, name);
    if (!value) {
      lacking.push_back(id);
      continue;
    }
    values.push_back(value);
    is_saved_by_ours = is_saved_by_ours || saves(Version::kOurs, id);
    is_saved_by_theirs = is_saved_by_theirs || saves(Version::kTheirs, id);
    if (state.IdIn(Version::kBase, id) != kNoInstance && !saves(Version::kBase, id)) {
      filled_in.push_back(value);
    }
  }
  if (lacking.empty() || values.empty()) return;
  // A file that saves the property for only some instances does not save its default.
  const auto has_gap = [&](Version side) {
    return std::ranges::any_of(lacking, [&](InstanceId id) {
      return state.IdIn(side, id) != kNoInstance && !saves(side, id);
    });
  };
  const bool is_sparse = is_saved_by_theirs && has_gap(Version::kTheirs);
  // Ours could not be saved without a guess either, so that is not the merge's doing.
  if (is_saved_by_ours && has_gap(Version::kOurs)) return;
  const std::vector<Value>& evidence = filled_in.empty() ? values : filled_in;
  if (!is_sparse && AreAllIdentical(evidence)) {
    for (const InstanceId id : lacking) state.editor.Set(id, name, evidence[0]);
    return;
  }
  const Version side =
      state.IdIn(Version::kOurs, lacking[0]) != kNoInstance ? Version::kOurs : Version::kTheirs;
  LoggedConflict entry =
      state.log.At(ConflictKind::kProperty, side, state.IdIn(side, lacking[0]), name);
  Conflict& conflict = entry.conflict;
  conflict.base = "absent";
  conflict.ours = Concat("has no value for ", lacking.size(),
                         " of this class. Either choice fills in the commonest one, which may not "
                         "be Studio's default.");
  conflict.theirs = "saves it for others of the class, so a binary file needs it for all";
  if (side == Version::kTheirs) std::swap(conflict.ours, conflict.theirs);
  if (!state.log.makes_base()) state.log.Decide(std::move(entry));
}

}  // namespace

void FillUnknownDefaults(MergeState& state) {
  if (state.ours.diff().equal() || state.theirs.diff().equal()) return;
  const auto properties = PartlySavedProperties(state);
  std::map<std::string_view, std::vector<InstanceId>> instances;
  for (InstanceId id = 0; id < state.editor.instance_count() && !properties.empty(); ++id) {
    const std::string_view class_name = state.editor.class_name(id);
    if (!state.editor.is_removed(id) && properties.contains(class_name)) {
      instances[class_name].push_back(id);
    }
  }
  for (const auto& [class_name, ids] : instances) {
    for (const std::string_view name : properties.at(class_name)) FillOneProperty(state, ids, name);
  }
}

}  // namespace gd::inline diff
