#include "diff/history/extract.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/csg_dictionary.h"
#include "codec/model/editor.h"
#include "diff/history/references.h"
#include "diff/history/selection.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/view/noise.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

bool IsServiceAt(const Document& document, InstanceId id) {
  if (document.tree.parent(id) != kNoInstance) return false;
  return (!document.service_marks.empty() && document.service_marks[id]) ||
         ClassSchema(document.class_name(id)).is_service() ||
         IsStockInstance({}, document.class_name(id), PathName(document, id));
}

// Such as Terrain or StarterPlayerScripts, of which Studio keeps one in each place.
bool IsPartOfService(const Document& document, InstanceId id) {
  const InstanceId parent = document.tree.parent(id);
  return parent != kNoInstance && document.tree.parent(parent) == kNoInstance &&
         IsStockInstance(document.class_name(parent), document.class_name(id),
                         PathName(document, id));
}

class Extractor {
 public:
  Extractor(const std::shared_ptr<const Document>& source, std::span<const InstanceId> picked)
      : source_(*source), selection_(source->tree, picked), editor_(source) {}

  absl::StatusOr<Document> Run(const View& view) && {
    const CsgDictionary dictionary(source_);
    for (InstanceId id = 0; id < source_.instance_count(); ++id) {
      if (!selection_.contains(id)) {
        editor_.Remove(id);
      } else if (IsServiceAt(source_, id) || IsPartOfService(source_, id)) {
        ReplaceUninsertable(id);
      } else {
        EmbedMeshes(id, dictionary);
      }
    }
    for (const InstanceId root : selection_.roots()) editor_.Move(root, kNoInstance);
    for (const Reference& reference : view.references()) {
      if (editor_.is_removed(reference.source) || !editor_.is_removed(reference.target)) continue;
      warnings_.push_back(ClearedReferenceWarning(source_, reference, "is not in the model"));
    }
    KeepExtrasOfModels();
    GD_ASSIGN_OR_RETURN(Document model, std::move(editor_).Finish());
    // A model may be inserted twice, and Studio cannot open a place that repeats a UniqueId.
    for (Table& table : model.tables) {
      std::erase_if(table.columns, [](const Column& column) {
        return column.name == "UniqueId" || column.name == "HistoryId";
      });
    }
    model.warnings = std::move(warnings_);
    return model;
  }

 private:
  void ReplaceUninsertable(InstanceId id) {
    const std::string problem = Concat(PathText(source_, id), ": Studio makes each place's ",
                                       Printable(source_.class_name(id)), " itself");
    if (source_.tree.descendant_count(id) > 0 || source_.tree.parent(id) == kNoInstance) {
      editor_.SetClass(id, "Folder");
      for (const Column& column : source_.table_of(id).columns) {
        if (column.name == kAttributesProperty || column.name == kTagsProperty) continue;
        editor_.Set(id, column.name, Value());
      }
      editor_.Set(id, "Name", Type::kString, PathName(source_, id));
      warnings_.push_back(problem + ", so the model has a Folder in its place");
    } else if (selection_.contains(source_.tree.parent(id))) {
      editor_.Remove(id);
      warnings_.push_back(problem + ", so it is left out");
    } else {
      // It was asked for by name, and tools such as Rojo can use it.
      warnings_.push_back(problem + ", and may refuse to insert another");
    }
  }

  // A model has no dictionary, so each union carries its own meshes.
  void EmbedMeshes(InstanceId id, const CsgDictionary& dictionary) {
    for (const Column& column : source_.table_of(id).columns) {
      const Value key = column[source_.locations[id].row];
      const InstanceId entry = IsCsgKey(key) ? dictionary.Find(key.bytes()) : kNoInstance;
      if (entry == kNoInstance) continue;
      editor_.Set(id, column.name, key.type(), source_.Find(entry, "Value").bytes());
    }
  }

  void KeepExtrasOfModels() {
    Document& extras = editor_.extras();
    extras.service_marks.clear();
    extras.unknown_chunks.clear();
    extras.comments.clear();
    // A place lists its joints. Without this entry Studio would also join the surfaces that touch.
    const Tree::Siblings roots = source_.tree.children(kNoInstance);
    if (extras.metadata.empty() && std::any_of(roots.begin(), roots.end(), [&](InstanceId id) {
          return IsServiceAt(source_, id);
        })) {
      extras.metadata.emplace_back("ExplicitAutoJoints", "true");
    }
  }

  const Document& source_;
  SubtreeSelection selection_;
  DocumentEditor editor_;
  std::vector<std::string> warnings_;
};

}  // namespace

absl::StatusOr<Document> ExtractInstances(const std::shared_ptr<const Document>& source,
                                          std::span<const InstanceId> picked,
                                          const Execution& execution) {
  if (source->encoding == Encoding::kGolden) {
    return absl::InvalidArgumentError(
        "a golden leaves out what a model needs. Extract from the file that it was made from.");
  }
  GD_ASSIGN_OR_RETURN(const auto view, View::Create(source, {}, execution));
  return Extractor(source, picked).Run(*view);
}

}  // namespace gd::inline diff
