#include "diff/merge/conflicts_folder.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/merge/additions.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/result_values.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"
#include "golden/view/rojo.h"

namespace gd::inline diff {
namespace {

// Studio's Explorer shows only services at the top of a place. A file with one service may be a
// model that Rojo needs to have one root, so it must not get a second service.
InstanceId ParentOfConflictsFolder(DocumentEditor& editor) {
  std::vector<InstanceId> services;
  for (InstanceId id = 0; id < editor.instance_count(); ++id) {
    if (editor.parent(id) != kNoInstance || editor.is_removed(id)) continue;
    if (editor.class_name(id) == "ServerStorage") return id;
    if (ClassSchema(editor.class_name(id)).is_service()) services.push_back(id);
  }
  if (services.size() < 2) return services.empty() ? kNoInstance : services[0];
  return AddNamed(editor, kNoInstance, "ServerStorage", "ServerStorage");
}

std::string WithinNameLimit(std::string name, std::string_view fallback) {
  constexpr size_t kLongestName = 100;  // Studio's limit.
  return name.size() <= kLongestName ? std::move(name) : std::string(fallback);
}

class ConflictsFolder {
 public:
  explicit ConflictsFolder(MergeState& state)
      : state_(state), editor_(state.editor), theirs_(state.theirs.view()) {
    const InstanceId parent = ParentOfConflictsFolder(editor_);
    is_in_storage_ = parent != kNoInstance && editor_.class_name(parent) == "ServerStorage";
    folder_ = AddNamed(editor_, parent, "Folder", kConflictsFolderName);
  }

  void Add(const LoggedConflict& entry) {
    const InstanceId marker = AddMarker(entry);
    for (const InstanceId id : entry.copied) {
      if (copied_.emplace(id, entry.copies_descendants).second) {
        Copy(id, entry.copies_descendants, marker);
      }
    }
    const Conflict& conflict = entry.conflict;
    if (conflict.marked_source == nullptr || !sources_.insert(&*conflict.marked_source).second) {
      return;
    }
    // A ModuleScript opens in the script editor, and runs only if something requires it.
    const InstanceId script =
        AddNamed(editor_, marker, "ModuleScript",
                 WithinNameLimit(Concat(conflict.path().back(), " with conflict markers"),
                                 "Conflict markers"));
    editor_.Set(script, "Source", Type::kProtectedString,
                std::string_view(*conflict.marked_source));
  }

 private:
  // The instance, or else its nearest ancestor that the result has.
  InstanceId NearestInResult(Version version, InstanceId id) const {
    for (; id != kNoInstance; id = state_.view(version).tree().parent(id)) {
      const InstanceId result = state_.ResultOf(version, id);
      if (result != kNoInstance && !editor_.is_removed(result)) return result;
    }
    return kNoInstance;
  }

  void Describe(InstanceId marker, std::string_view name, std::string_view text) {
    constexpr size_t kLongestText = 10'000;  // The report has the whole of it.
    const std::string kept =
        Concat(text.substr(0, kLongestText), text.size() > kLongestText ? "..." : "");
    const std::string_view cell = kept;
    SetAttribute(editor_, marker, name, Value(Type::kString, &cell));
  }

  InstanceId AddMarker(const LoggedConflict& entry) {
    const Conflict& conflict = entry.conflict;
    const std::string_view kind = ConflictKindName(conflict.kind);
    const std::vector<std::string_view> path = conflict.path();
    const std::string name = Concat(path.empty() ? "(file)" : path.back(), " ",
                                    conflict.property.empty() ? kind : conflict.property);
    const InstanceId marker =
        AddNamed(editor_, folder_, "ObjectValue", WithinNameLimit(name, kind));
    editor_.Set(marker, "Value", Type::kRef, NearestInResult(entry.version, entry.id));
    Describe(marker, "Base", conflict.base);
    Describe(marker, "Ours", conflict.ours);
    Describe(marker, "Path", PathText(path));
    Describe(marker, "Theirs", conflict.theirs);
    return marker;
  }

  // Studio refuses a second service or Terrain, and we cannot write a value that we cannot read
  // for one more instance.
  bool CanCopy(InstanceId id) const {
    const auto is_unread = [](const Column& column) {
      return column.type == Type::kUnknownBinary || column.type == Type::kUnknownXml;
    };
    return !IsStudiosOwn(theirs_, id) && !ClassSchema(theirs_.class_name(id)).is_service() &&
           std::ranges::none_of(theirs_.document().table_of(id).columns, is_unread);
  }

  // An instance that cannot be copied becomes a folder that holds its children.
  void Copy(InstanceId root, bool with_descendants, InstanceId marker) {
    const InstanceId end = with_descendants ? theirs_.tree().end(root) : root + 1;
    if (end == root + 1 && !CanCopy(root)) return;
    const InstanceId first = editor_.instance_count();
    const auto in_result = [&](InstanceId id) {
      return id >= root && id < end ? first + (id - root) : state_.ResultOf(id);
    };
    for (InstanceId id = root; id < end; ++id) {
      const InstanceId parent = id == root ? marker : in_result(theirs_.tree().parent(id));
      if (!CanCopy(id)) {
        AddNamed(editor_, parent, "Folder", theirs_.name(id));
        continue;
      }
      const InstanceId copy = editor_.Add(parent, theirs_.class_name(id));
      const Document& document = theirs_.document();
      bool refers_outside = false;
      for (const Column& column : document.table_of(id).columns) {
        const auto map = [&](InstanceId target) {
          refers_outside |= target < root || target >= end;
          return in_result(target);
        };
        editor_.Set(
            copy, column.name,
            MapReferences(column.name, column[document.locations[id].row], map, editor_.arena()));
      }
      // Rojo must go on finding the instance that is in place.
      if (NearestInResult(Version::kTheirs, id) == state_.ResultOf(id)) {
        SetAttribute(editor_, copy, kRojoId.substr(1), Value());
      }
      MakeInert(copy, refers_outside, marker);
    }
  }

  // A script can run wherever it is. A joint pulls on its parts unless it is in storage.
  void MakeInert(InstanceId copy, bool refers_outside, InstanceId marker) {
    const ClassSchema schema(editor_.class_name(copy));
    const bool is_script = schema.IsA("BaseScript");
    const bool is_joint = schema.IsA("JointInstance") || schema.IsA("Constraint");
    if (!is_script && !(is_joint && refers_outside && !is_in_storage_)) return;
    const std::string_view property = is_script ? "Disabled" : "Enabled";
    const Value value = editor_.Find(copy, property);
    if (value && value.type() == Type::kBool && value.as<bool>() == is_script) return;
    editor_.Set(copy, property, Type::kBool, is_script);
    SetAttribute(editor_, copy, "GoldendiffTurnedOff", Store(editor_.arena(), Type::kBool, true));
    if (std::exchange(last_noted_, marker) == marker) return;
    Describe(marker, "Note",
             "Scripts and joints with the attribute GoldendiffTurnedOff are enabled in theirs. "
             "Enable them again if you drag them into place.");
  }

  MergeState& state_;
  DocumentEditor& editor_;
  const View& theirs_;
  InstanceId folder_ = kNoInstance, last_noted_ = kNoInstance;
  bool is_in_storage_ = false;
  HashSet<std::pair<InstanceId, bool>> copied_;
  HashSet<const std::string*> sources_;
};

}  // namespace

void AddConflictsFolder(MergeState& state) {
  if (state.log.open().empty()) return;
  ConflictsFolder folder(state);
  for (const LoggedConflict& entry : state.log.open()) folder.Add(entry);
}

}  // namespace gd::inline diff
