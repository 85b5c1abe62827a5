#include "golden/view/view.h"

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "golden/view/content_hasher.h"
#include "golden/view/entries.h"
#include "golden/view/plan.h"
#include "golden/view/similar_plan.h"
#include "golden/view/visibility.h"

namespace gd::inline golden {

absl::StatusOr<std::shared_ptr<const View>> View::Create(std::shared_ptr<const Document> document,
                                                         const ViewOptions& options,
                                                         const Execution& execution,
                                                         const View* similar) {
  auto plan =
      std::make_shared<ViewPlan>(ViewPlan{document.get(), options.raw, options.scriptable_only});
  GD_ASSIGN_OR_RETURN(plan->rules, Rules::Parse(options));
  const ViewPlan* const earlier =
      similar != nullptr && similar->options_ == options ? similar->plan_.get() : nullptr;
  const BlobHashes* const earlier_blobs = earlier ? &earlier->blobs : nullptr;
  GD_RETURN_IF_ERROR(plan->blobs.Compute(*document, earlier_blobs, execution));
  if (earlier) plan->normal_blobs = std::make_unique<NormalBlobs>(earlier->normal_blobs.get());
  PlanTables(*plan, earlier);

  auto view = std::make_shared<View>();
  view->scope_is_empty_ = !AssignRoles(*plan);
  plan->rojo_ids.Read(*plan);
  DropFieldsWithoutEntries(*plan);
  GD_ASSIGN_OR_RETURN(ContentHashes hashes, HashContent(*plan, similar, earlier_blobs, execution));
  view->document_ = std::move(document);
  view->options_ = options;
  view->plan_ = plan;
  view->content_hashes_ = std::move(hashes.content);
  view->stable_hashes_ = std::move(hashes.stable);
  view->unplaced_hashes_ = std::move(hashes.unplaced);
  view->noise_hashes_ = std::move(hashes.noise);
  view->references_ = std::move(hashes.references);
  view->unchecked_count_ = hashes.unchecked_count;
  view->visibility_ = DecideVisibility(*view, *plan);
  return std::shared_ptr<const View>(std::move(view));
}

std::string_view View::name(InstanceId id) const { return plan_->name(id); }

void View::Properties(InstanceId id, Arena& scratch, std::vector<Property>& properties) const {
  Entries entries;
  EntryReader(*plan_, scratch).AppendShown(id, entries);
  SortByName(entries);
  properties.clear();
  for (const Entry& entry : entries) {
    if (entry.shown) properties.push_back({entry.name, entry.shown, entry.field->enum_name});
  }
}

void View::AppendFeatures(InstanceId id, std::vector<uint64_t>& features) const {
  Arena scratch;
  Entries entries;
  EntryReader(*plan_, scratch).AppendShown(id, entries);
  for (const Entry& entry : entries) {
    if (!entry.shown || entry.is_unstable) continue;
    features.push_back(HashProperty(entry.name_hash(), entry.shown, plan_->blobs).low);
  }
}

const CFrame* View::placement(InstanceId id) const {
  const Location location = document_->locations[id];
  const TablePlan& table = plan_->tables[location.table];
  if (!table.is_part) return nullptr;
  // A golden leaves out a frame at the origin.
  return &(table.placements ? (*table.placements)[location.row] : ZeroValue(Type::kCFrame))
              .as<CFrame>();
}

const Vector3* View::size(InstanceId id) const {
  const Location location = document_->locations[id];
  const TablePlan& table = plan_->tables[location.table];
  if (!table.is_part) return nullptr;
  return table.sizes ? &(*table.sizes)[location.row].as<Vector3>() : &table.default_size;
}

std::string_view View::rojo_id(InstanceId id) const { return plan_->rojo_ids.Of(id); }

const UniqueId* View::unique_id(InstanceId id) const { return plan_->unique_id(id); }

}  // namespace gd::inline golden
