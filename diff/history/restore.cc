#include "diff/history/restore.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/csg_dictionary.h"
#include "codec/model/editor.h"
#include "diff/history/narrow.h"
#include "diff/history/present_forms.h"
#include "diff/history/references.h"
#include "diff/history/rojo_attributes.h"
#include "diff/history/selection.h"
#include "diff/history/shared_columns.h"
#include "diff/merge/file_extras.h"
#include "diff/script/diff.h"
#include "golden/path/numbered_path.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

std::vector<InstanceId> FormsOf(std::span<const InstanceId> ids,
                                std::span<const InstanceId> forms) {
  std::vector<InstanceId> result;
  result.reserve(ids.size());
  for (const InstanceId id : ids) result.push_back(forms[id]);
  return result;
}

// Edits the present file. An old instance whose present form is inside what is being replaced
// reuses that instance, so that references to it hold. Any other is added.
class Restorer {
 public:
  Restorer(const Diff& diff, std::span<const InstanceId> picked)
      : diff_(diff),
        earlier_(diff.old_view->document()),
        present_(diff.new_view->document()),
        forms_(FindPresentForms(diff)),
        selected_(earlier_.tree, picked),
        replaced_(present_.tree, FormsOf(selected_.roots(), forms_)),
        result_ids_(forms_),
        copied_(forms_.size()),
        editor_(diff.new_view->shared_document()) {}

  const std::vector<InstanceId>& forms() const { return forms_; }

  absl::StatusOr<Document> Run() && {
    editor_.arena().KeepAlive(diff_.old_view->shared_document());
    DecideWhatStays();
    for (const InstanceId root : selected_.roots()) PlaceSubtree(root);
    PlaceDictionaryEntries();
    RankAmongSiblings();
    const SharedColumns columns(present_, replaced_);
    for (InstanceId id = 0; id < earlier_.instance_count(); ++id) {
      if (copied_[id]) CopyProperties(id, columns);
    }
    UpdateRojoAttributes(diff_, result_ids_, copied_, editor_);
    CopyMarksAndReferents();
    RejoinIncomingReferences();
    RenewRepeatedUniqueIds(editor_);
    GD_ASSIGN_OR_RETURN(Document result, std::move(editor_).Finish());
    if (result.encoding == Encoding::kNone) result.encoding = earlier_.encoding;
    result.warnings = std::move(warnings_);
    return result;
  }

 private:
  InstanceId ResultOf(InstanceId id) const { return id == kNoInstance ? id : result_ids_[id]; }
  bool IsRemoved(InstanceId id) const { return id != kNoInstance && editor_.is_removed(id); }

  // Only what is inside both the old subtrees and their present forms is reused. Taking back an
  // instance that has moved out would change the place where it is now.
  void DecideWhatStays() {
    std::vector<bool> reused(present_.instance_count());
    const auto has_crossed = [&](InstanceId id) {
      return id != kNoInstance && forms_[id] != kNoInstance &&
             selected_.contains(id) != replaced_.contains(forms_[id]);
    };
    for (InstanceId id = 0; id < earlier_.instance_count(); ++id) {
      if (!has_crossed(id)) {
        if (forms_[id] != kNoInstance) reused[forms_[id]] = true;
        continue;
      }
      result_ids_[id] = kNoInstance;
      if (has_crossed(earlier_.tree.parent(id))) continue;
      const std::string then = PathText(earlier_, id), now = PathText(present_, forms_[id]);
      warnings_.push_back(
          selected_.contains(id)
              ? Concat(then, " has since moved to ", now, ". That stays, and a copy is restored")
              : Concat(now, " is removed. It had been moved there from ", then));
    }
    for (InstanceId id = 0; id < present_.instance_count(); ++id) {
      if (replaced_.contains(id) && !reused[id]) editor_.Remove(id);
    }
  }

  void Place(InstanceId id) {
    const InstanceId parent = ResultOf(earlier_.tree.parent(id));
    if (result_ids_[id] == kNoInstance) {
      result_ids_[id] = editor_.Add(parent, earlier_.class_name(id));
    } else {
      editor_.Move(result_ids_[id], parent);
    }
    copied_[id] = true;
  }

  // Also brings back the ancestors that are gone.
  void PlaceAmongOthers(InstanceId id) {
    std::vector<InstanceId> chain{id};
    for (InstanceId above = earlier_.tree.parent(id);
         above != kNoInstance && result_ids_[above] == kNoInstance;
         above = earlier_.tree.parent(above)) {
      chain.push_back(above);
    }
    if (chain.size() > 1) {
      warnings_.push_back(Concat(PathText(earlier_, chain.back()),
                                 " was gone too. It is back, but holds only what is restored"));
    }
    for (; !chain.empty(); chain.pop_back()) {
      Place(chain.back());
      unranked_.insert(chain.back());
    }
  }

  void PlaceSubtree(InstanceId root) {
    const InstanceId form = forms_[root], parent = earlier_.tree.parent(root);
    if (IsFateInDoubt(diff_, root)) {
      warnings_.push_back(Concat(
          "the match of ", NumberedPathText(earlier_, root), " is in doubt. ",
          form == kNoInstance ? "It is added, but an instance like it may be its present form"
                              : Concat("It replaces ", NumberedPathText(present_, form))));
    }
    const bool has_parent = parent == kNoInstance || result_ids_[parent] != kNoInstance;
    if (form != kNoInstance && has_parent && editor_.parent(form) == ResultOf(parent)) {
      copied_[root] = true;
    } else {
      PlaceAmongOthers(root);
    }
    for (InstanceId id = root + 1; id < earlier_.tree.end(root); ++id) Place(id);
  }

  // Studio drops a dictionary entry along with the last union that names it.
  void PlaceDictionaryEntries() {
    std::set<std::string_view> keys;
    for (InstanceId id = 0; id < earlier_.instance_count(); ++id) {
      if (!copied_[id]) continue;
      for (const Column& column : earlier_.table_of(id).columns) {
        const Value value = column[earlier_.locations[id].row];
        if (IsCsgKey(value)) keys.insert(value.bytes());
      }
    }
    if (keys.empty()) return;
    const CsgDictionary earlier_entries(earlier_), present_entries(present_);
    for (const std::string_view key : keys) {
      const InstanceId entry = earlier_entries.Find(key), kept = present_entries.Find(key);
      if (entry == kNoInstance || copied_[entry]) continue;
      if (kept != kNoInstance && !replaced_.contains(kept)) continue;
      result_ids_[entry] = kNoInstance;  // Its partner, if it has one, is another union's mesh.
      PlaceAmongOthers(entry);
    }
  }

  // An instance that returns to a parent follows the sibling that it followed then.
  void RankAmongSiblings() {
    std::set<InstanceId> parents;
    for (const InstanceId id : unranked_) parents.insert(earlier_.tree.parent(id));
    for (const InstanceId parent : parents) {
      double rank = -1;
      const double step = 1.0 / (earlier_.instance_count() + 1.0);
      for (const InstanceId child : earlier_.tree.children(parent)) {
        const InstanceId id = result_ids_[child];
        if (unranked_.contains(child)) {
          editor_.SetRank(id, rank += step);
        } else if (id != kNoInstance && editor_.parent(id) == ResultOf(parent)) {
          rank = editor_.rank(id);
        }
      }
    }
  }

  void CopyProperties(InstanceId old_id, const SharedColumns& columns) {
    const InstanceId id = result_ids_[old_id];
    const Table& table = earlier_.table_of(old_id);
    // The same instance keeps the identity that it has now, by which later diffs will know it.
    const bool is_partner = id == diff_.matching.old_to_new[old_id];
    const auto stays = [&](std::string_view name) { return is_partner && name == "UniqueId"; };
    const bool has_class = editor_.class_name(id) == table.class_name;
    if (!has_class) editor_.SetClass(id, table.class_name);
    for (const auto& [name, value] : editor_.Properties(id)) {
      if (stays(name) || (has_class && table.Find(name) != nullptr)) continue;
      if (!has_class || columns.Allow(table.class_name, name, Value()))
        editor_.Set(id, name, Value());
    }
    const auto result_of = [&](InstanceId target) {
      return target < result_ids_.size() ? result_ids_[target] : kNoInstance;
    };
    for (const Column& column : table.columns) {
      const Value value = MapReferences(column.name, column[earlier_.locations[old_id].row],
                                        result_of, editor_.arena());
      const Value held = editor_.Find(id, column.name);
      if (stays(column.name) || (held && Identical(held, value))) continue;
      if (columns.Allow(table.class_name, column.name, value)) {
        editor_.Set(id, column.name, value);
      } else if (!Identical(value, ZeroValue(value.type())) &&
                 left_out_.emplace(table.class_name, column.name).second) {
        warnings_.push_back(Concat(Printable(table.class_name), ".", Printable(column.name),
                                   " is not restored: the file's other instances of that class "
                                   "lack it, or have it as another type"));
      }
    }
  }

  void CopyMarksAndReferents() {
    Document& extras = editor_.extras();
    const bool has_marks = !present_.service_marks.empty();
    const bool has_referents = !present_.xml_referents.empty() && !earlier_.xml_referents.empty();
    if (has_marks) extras.service_marks.resize(editor_.instance_count());
    if (has_referents) extras.xml_referents.resize(editor_.instance_count());
    const HashSet<std::string_view> used(present_.xml_referents.begin(),
                                         present_.xml_referents.end());
    for (InstanceId old_id = 0; old_id < earlier_.instance_count(); ++old_id) {
      const InstanceId id = result_ids_[old_id];
      if (!copied_[old_id] || id < present_.instance_count()) continue;
      if (has_marks) {
        extras.service_marks[id] = earlier_.service_marks.empty()
                                       ? ClassSchema(earlier_.class_name(old_id)).is_service()
                                       : earlier_.service_marks[old_id];
      }
      if (has_referents && !used.contains(earlier_.xml_referents[old_id])) {
        extras.xml_referents[id] = earlier_.xml_referents[old_id];
      }
    }
  }

  // A reference from outside is joined again if it lost its target by a removal, whether an earlier
  // one or ours. One that someone has cleared or pointed elsewhere is not ours to change.
  void RejoinIncomingReferences() {
    using Key = std::pair<InstanceId, std::string_view>;
    std::map<Key, InstanceId> present_targets;
    for (const auto& [name, source, target] : diff_.new_view->references()) {
      if (!replaced_.contains(source)) present_targets.emplace(Key(source, name), target);
    }
    std::map<InstanceId, TargetsByName> joins;  // By the old id of the source.
    for (const Reference& reference : diff_.old_view->references()) {
      const InstanceId source = result_ids_[reference.source],
                       target = result_ids_[reference.target];
      if (copied_[reference.source]) {
        if (target != kNoInstance) continue;
        warnings_.push_back(
            ClearedReferenceWarning(earlier_, reference, "is no longer in the file"));
      } else if (source != kNoInstance && copied_[reference.target] &&
                 present_.class_name(source) == earlier_.class_name(reference.source)) {
        const auto now = present_targets.find({source, reference.name});
        const bool is_set = now != present_targets.end();
        if (is_set ? !IsRemoved(now->second) : forms_[reference.target] != kNoInstance) continue;
        if (is_set) present_targets.erase(now);
        joins[reference.source].emplace(reference.name, target);
      }
    }
    for (auto& [source, targets] : joins) {
      JoinReferences(editor_, result_ids_[source], std::move(targets), earlier_.table_of(source));
    }
    for (const auto& [key, target] : present_targets) {
      if (!IsRemoved(target)) continue;
      warnings_.push_back(
          ClearedReferenceWarning(present_, {key.second, key.first, target}, "is removed"));
    }
  }

  const Diff& diff_;
  const Document& earlier_;
  const Document& present_;
  const std::vector<InstanceId> forms_;  // By old id.
  const SubtreeSelection selected_;      // In the earlier file.
  const SubtreeSelection replaced_;      // In the present file.
  std::vector<InstanceId> result_ids_;   // By old id: the editor's id, or kNoInstance.
  std::vector<bool> copied_;             // By old id: whether it gets back its old properties.
  HashSet<InstanceId> unranked_;         // Old ids that return among siblings that stayed.
  DocumentEditor editor_;
  std::vector<std::string> warnings_;
  HashSet<std::pair<std::string_view, std::string_view>> left_out_;  // Classes and properties.
};

}  // namespace

absl::StatusOr<Restored> RestoreInstances(std::shared_ptr<const Document> present,
                                          std::shared_ptr<const Document> earlier,
                                          std::span<const InstanceId> picked,
                                          const Execution& execution) {
  if (present->encoding == Encoding::kGolden || earlier->encoding == Encoding::kGolden) {
    return absl::InvalidArgumentError(
        "a golden leaves out what a file needs. Restore the model, then run goldendiff update.");
  }
  GD_ASSIGN_OR_RETURN(auto old_view, View::Create(std::move(earlier), {}, execution));
  GD_ASSIGN_OR_RETURN(auto new_view, View::Create(std::move(present), {}, execution));
  GD_ASSIGN_OR_RETURN(const Diff diff, DiffViews(std::move(old_view), std::move(new_view),
                                                 {.execution = execution}));
  Restorer restorer(diff, picked);
  Restored restored{.replaced = FormsOf(picked, restorer.forms())};
  GD_ASSIGN_OR_RETURN(restored.document, std::move(restorer).Run());
  return restored;
}

}  // namespace gd::inline diff
