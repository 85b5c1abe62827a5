#include "testing/oracles/merge_trial.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "base/status.h"
#include "codec/model/editor.h"
#include "golden/view/view.h"

namespace gd::inline harness {
namespace {

absl::StatusOr<Document> ApplyBoth(const Planting& ours, const Planting& theirs) {
  const Document& source = *theirs.new_document;
  DocumentEditor editor(ours.new_document);
  std::vector<InstanceId> ids(source.instance_count(), kNoInstance);
  for (InstanceId id = 0; id < theirs.new_ids.size(); ++id) {
    if (theirs.new_ids[id] != kNoInstance) ids[theirs.new_ids[id]] = ours.new_ids[id];
  }
  const auto map = [&](InstanceId id) { return id == kNoInstance ? id : ids[id]; };

  std::vector<InstanceId> copied;
  for (const PlantedEdit& edit : theirs.edits) {
    if (edit.kind == EditKind::kRemove) {
      editor.Remove(ours.new_ids[edit.old_id]);
    } else if (edit.kind == EditKind::kMove) {
      editor.Move(ids[edit.new_id], map(source.tree.parent(edit.new_id)));
    } else if (edit.kind == EditKind::kAdd || edit.kind == EditKind::kDuplicate) {
      for (InstanceId id = edit.new_id; id < source.tree.end(edit.new_id); ++id) {
        ids[id] = editor.Add(map(source.tree.parent(id)), source.class_name(id));
        copied.push_back(id);
      }
    } else {
      copied.push_back(edit.new_id);
    }
  }
  for (const InstanceId id : copied) {
    for (const NamedValue& old : editor.Properties(ids[id])) editor.Set(ids[id], old.name, Value());
    for (const Column& column : source.table_of(id).columns) {
      const Value value = column[source.locations[id].row];
      editor.Set(ids[id], column.name, MapReferences(column.name, value, map, editor.arena()));
    }
  }
  return std::move(editor).Finish();
}

// By old id: what the edits changed, carried along, gave a child or pointed to.
absl::StatusOr<std::vector<bool>> InstancesInUse(const Planting& planting) {
  const Tree &old_tree = planting.old_document->tree, &new_tree = planting.new_document->tree;
  std::vector<bool> in_use(old_tree.size()), new_in_use(new_tree.size()),
      is_source(new_tree.size());
  for (const PlantedEdit& edit : planting.edits) {
    const bool takes_subtree = edit.kind == EditKind::kRemove || edit.kind == EditKind::kMove ||
                               edit.kind == EditKind::kDuplicate || edit.kind == EditKind::kAdd;
    if (edit.old_id != kNoInstance) {
      const InstanceId end = takes_subtree ? old_tree.end(edit.old_id) : edit.old_id + 1;
      std::fill(in_use.begin() + edit.old_id, in_use.begin() + end, true);
    }
    if (edit.new_id == kNoInstance) continue;
    const InstanceId parent = new_tree.parent(edit.new_id);
    if (takes_subtree && parent != kNoInstance) new_in_use[parent] = true;
    std::fill(is_source.begin() + edit.new_id,
              is_source.begin() + (takes_subtree ? new_tree.end(edit.new_id) : edit.new_id + 1),
              true);
  }
  GD_ASSIGN_OR_RETURN(const auto view, View::Create(planting.new_document, {}));
  for (const auto& [name, source, target] : view->references()) {
    if (is_source[source] && target != kNoInstance) new_in_use[target] = true;
  }
  for (InstanceId id = 0; id < old_tree.size(); ++id) {
    if (planting.new_ids[id] != kNoInstance && new_in_use[planting.new_ids[id]]) in_use[id] = true;
  }
  return in_use;
}

}  // namespace

absl::StatusOr<MergeTrial> MakeMergeTrial(const std::shared_ptr<const Document>& base,
                                          PlantOptions options) {
  MergeTrial trial;
  GD_ASSIGN_OR_RETURN(trial.ours, PlantEdits(base, options));
  GD_ASSIGN_OR_RETURN(const std::vector<bool> in_use, InstancesInUse(trial.ours));
  options.seed = ~options.seed;
  options.may_touch = [&](InstanceId id) { return !in_use[id]; };
  GD_ASSIGN_OR_RETURN(trial.theirs, PlantEdits(base, options));
  GD_ASSIGN_OR_RETURN(Document expected, ApplyBoth(trial.ours, trial.theirs));
  trial.expected = std::make_shared<Document>(std::move(expected));
  return trial;
}

}  // namespace gd::inline harness
