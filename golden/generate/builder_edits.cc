#include "golden/generate/builder_edits.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "golden/generate/edit_attempt.h"
#include "golden/generate/edit_probe.h"
#include "golden/path/path.h"

namespace gd::inline golden {
namespace {

constexpr int kKindsToTry = 20;
constexpr int kTargetsToTry = 30;

struct EditRecipe {
  std::string_view kind;
  bool (EditAttempt::*make)(InstanceId);
};

constexpr EditRecipe kRecipes[] = {
    {"set", &EditAttempt::Set},
    {"script_lines", &EditAttempt::EditScript},
    {"add", &EditAttempt::Add},
    {"remove", &EditAttempt::Remove},
    {"rename", &EditAttempt::Rename},
    {"move", &EditAttempt::Move},
    {"duplicate", &EditAttempt::Duplicate},
    {"duplicate_edit_original", &EditAttempt::DuplicateAndEditOriginal},
    {"duplicate_edit_copy", &EditAttempt::DuplicateAndEditCopy},
    {"back_up", &EditAttempt::BackUpThenEdit},
    {"swap", &EditAttempt::Swap},
    {"replace", &EditAttempt::Replace},
    {"drag", &EditAttempt::Drag},
    {"turn", &EditAttempt::Turn},
    {"scale", &EditAttempt::Scale},
    {"group", &EditAttempt::Group},
    {"ungroup", &EditAttempt::Ungroup},
    {"change_class", &EditAttempt::ChangeClass},
    {"reorder", &EditAttempt::Reorder},
};

class RevisionMaker {
 public:
  RevisionMaker(const View& view, const BuilderOptions& options, Random& random)
      : view_(view), options_(options), random_(random), old_ids_(view.instance_count()) {
    std::iota(old_ids_.begin(), old_ids_.end(), 0);
    revision_ = {.document = view.shared_document(),
                 .new_ids = old_ids_,
                 .touched = std::vector<bool>(old_ids_.size())};
  }

  absl::Status MakeOneEdit() {
    const std::vector<InstanceId> editable = Editable();
    for (int kinds = 0; kinds < kKindsToTry && !editable.empty(); ++kinds) {
      const auto& [kind, make] = random_.Pick(kRecipes);
      const bool aimed =
          options_.aim != kNoInstance && (revision_.edits.empty() || random_.Percent(50));
      EditAttempt attempt(revision_.document, editable, aimed, random_);
      for (int tries = 0; tries < (aimed ? 1 : kTargetsToTry); ++tries) {
        const InstanceId id = aimed ? AimedTarget() : random_.Pick(editable);
        if (std::ranges::binary_search(editable, id) && (attempt.*make)(id)) {
          return Keep(kind, std::move(attempt).Finish());
        }
      }
    }
    return absl::OkStatus();
  }

  Revision Finish() && { return std::move(revision_); }

 private:
  std::vector<InstanceId> Editable() const {
    const Document& document = *revision_.document;
    std::vector<bool> is_stock;
    is_stock.reserve(document.tables.size());
    for (const Table& table : document.tables) is_stock.push_back(IsStockClass(table.class_name));
    std::vector<InstanceId> ids;
    for (InstanceId id = 0; id < old_ids_.size(); ++id) {
      const bool shown = old_ids_[id] == kNoInstance || view_.shown(old_ids_[id]);
      if (shown && !is_stock[document.locations[id].table]) ids.push_back(id);
    }
    return ids;
  }

  InstanceId AimedTarget() {
    const InstanceId id = revision_.new_ids[options_.aim];
    return id != kNoInstance && random_.Percent(25) ? revision_.document->tree.parent(id) : id;
  }

  std::vector<InstanceId> OldIdsOf(const std::vector<InstanceId>& ids) const {
    std::vector<InstanceId> old_ids;
    for (const InstanceId id : ids) {
      if (old_ids_[id] != kNoInstance) old_ids.push_back(old_ids_[id]);
    }
    std::ranges::sort(old_ids);
    return old_ids;
  }

  absl::Status Keep(std::string_view kind, EditAttempt::Result result) {
    revision_.edits.push_back(
        {kind, old_ids_[result.target],
         Concat(kind, " ", PathText(*revision_.document, result.target), result.detail)});
    for (const InstanceId id : OldIdsOf(result.touched)) revision_.touched[id] = true;
    for (const auto& [motion, ids] : result.motions) {
      PlantedMotion planted{motion, OldIdsOf(ids)};
      if (!planted.old_ids.empty()) revision_.motions.push_back(std::move(planted));
    }
    std::vector<InstanceId> final_ids;
    GD_ASSIGN_OR_RETURN(Document edited, std::move(result.editor).Finish(&final_ids));
    old_ids_.assign(edited.instance_count(), kNoInstance);
    for (InstanceId old_id = 0; old_id < revision_.new_ids.size(); ++old_id) {
      InstanceId& id = revision_.new_ids[old_id];
      if (id != kNoInstance) id = final_ids[id];
      if (id != kNoInstance) old_ids_[id] = old_id;
    }
    revision_.document = std::make_shared<Document>(std::move(edited));
    return absl::OkStatus();
  }

  const View& view_;
  const BuilderOptions& options_;
  Random& random_;
  std::vector<InstanceId> old_ids_;  // By id in the revision so far.
  Revision revision_;
};

}  // namespace

std::vector<std::string_view> BuilderEditKinds() {
  std::vector<std::string_view> kinds;
  for (const EditRecipe& recipe : kRecipes) kinds.push_back(recipe.kind);
  return kinds;
}

absl::StatusOr<Revision> PlantBuilderEdits(const View& view, const BuilderOptions& options,
                                           Random& random) {
  RevisionMaker maker(view, options, random);
  for (uint32_t i = 0; i < options.count; ++i) GD_RETURN_IF_ERROR(maker.MakeOneEdit());
  return std::move(maker).Finish();
}

}  // namespace gd::inline golden
