// Following instances through revisions, and taking them out of one or back from one.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/status.h"
#include "diff/history/extract.h"
#include "diff/history/narrow.h"
#include "diff/history/restore.h"
#include "golden/path/numbered_path.h"
#include "golden/text/first_line.h"
#include "golden/view/view.h"
#include "lib/call.h"
#include "lib/diffs.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/options.h"
#include "lib/values.h"

namespace gd::inline lib {
namespace {

absl::StatusOr<std::span<const InstanceId>> InstancesArgument(const gd_document* document,
                                                              const gd_instance* instances,
                                                              size_t count) {
  GD_RETURN_IF_ERROR(Require(document, instances != nullptr || count == 0));
  const std::span<const InstanceId> ids(instances, count);
  GD_RETURN_IF_ERROR(
      Require(std::ranges::all_of(ids, [&](InstanceId id) { return HasInstance(document, id); })));
  return ids;
}

bool HasInstanceOn(const gd_diff* diff, gd_side side, gd_instance instance) {
  return diff != nullptr && (side == GD_OLD || side == GD_NEW) &&
         HasInstance(&diff->documents[side], instance);
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_document_select(const gd_document* document, const char* path, size_t path_size,
                             const gd_options* options, gd_instance* instance, gd_error** error) {
  if (instance != nullptr) *instance = GD_NO_INSTANCE;
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document, instance));
    GD_ASSIGN_OR_RETURN(const auto text, gd::StringArgument(path, path_size));
    GD_ASSIGN_OR_RETURN(*instance, gd::SelectInstance(document->content(), text,
                                                      gd::OrDefaults(options).view.ordered));
    return absl::OkStatus();
  });
}

gd_status gd_document_extract(const gd_document* document, const gd_instance* instances,
                              size_t count, const gd_options* options, gd_document** model,
                              gd_error** error) {
  return gd::CreateHandle(model, error, [&]() -> absl::StatusOr<gd_document> {
    GD_ASSIGN_OR_RETURN(const auto picked, gd::InstancesArgument(document, instances, count));
    GD_ASSIGN_OR_RETURN(
        gd::Document content,
        gd::ExtractInstances(document->shared(), picked, gd::ExecutionOf(gd::OrDefaults(options))));
    return gd_document(std::move(content));
  });
}

gd_status gd_document_restore(const gd_document* document, const gd_document* earlier,
                              const gd_instance* instances, size_t count, const gd_options* options,
                              gd_instance* replaced, gd_document** result, gd_error** error) {
  if (replaced != nullptr) std::fill_n(replaced, count, GD_NO_INSTANCE);
  return gd::CreateHandle(result, error, [&]() -> absl::StatusOr<gd_document> {
    GD_RETURN_IF_ERROR(gd::Require(document));
    GD_ASSIGN_OR_RETURN(const auto picked, gd::InstancesArgument(earlier, instances, count));
    GD_ASSIGN_OR_RETURN(gd::Restored restored,
                        gd::RestoreInstances(document->shared(), earlier->shared(), picked,
                                             gd::ExecutionOf(gd::OrDefaults(options))));
    if (replaced != nullptr) std::ranges::copy(restored.replaced, replaced);
    return gd_document(std::make_shared<gd::Document>(std::move(restored.document)),
                       document->name());
  });
}

gd_status gd_instance_content(const gd_document* document, gd_instance instance,
                              const gd_options* options, gd_values** values, gd_error** error) {
  return gd::CreateHandle(values, error, [&]() -> absl::StatusOr<gd_values> {
    GD_RETURN_IF_ERROR(gd::Require(gd::HasInstance(document, instance)));
    const gd_options& settings = gd::OrDefaults(options);
    GD_ASSIGN_OR_RETURN(const gd::ViewOptions resolved,
                        gd::ResolveViewOptions(settings.view, {&document->content()}));
    GD_ASSIGN_OR_RETURN(const auto view,
                        gd::View::Create(document->shared(), resolved, gd::ExecutionOf(settings)));
    if (view->visibility(instance) == gd::Visibility::kHidden) {
      return absl::InvalidArgumentError(
          "the instance is hidden, as noise or by `ignore` or `only`, so no diff compares it");
    }
    const auto owner =
        std::make_shared<std::pair<std::shared_ptr<const gd::View>, gd::Arena>>(view, gd::Arena());
    std::vector<gd::Property> content;
    view->Properties(instance, owner->second, content);
    std::ranges::sort(content, {}, &gd::Property::name);
    gd_values list{.owner = owner};
    for (const gd::Property& property : content) {
      list.values.emplace_back(view->document(), instance, property);
    }
    return list;
  });
}

gd_instance gd_diff_partner(const gd_diff* diff, gd_side side, gd_instance instance) {
  if (!gd::HasInstanceOn(diff, side, instance)) return GD_NO_INSTANCE;
  const gd::Matching& matching = diff->diff->matching;
  return (side == GD_OLD ? matching.old_to_new : matching.new_to_old)[instance];
}

int gd_diff_in_doubt(const gd_diff* diff, gd_side side, gd_instance instance) {
  if (!gd::HasInstanceOn(diff, side, instance)) return 0;
  return (side == GD_OLD ? gd::IsFateInDoubt : gd::IsOriginInDoubt)(*diff->diff, instance) ? 1 : 0;
}

gd_status gd_diff_narrow(const gd_diff* diff, gd_instance old_instance, gd_instance new_instance,
                         const char* property, size_t property_size, gd_diff** narrowed,
                         gd_error** error) {
  return gd::CreateHandle(narrowed, error, [&]() -> absl::StatusOr<gd_diff> {
    GD_RETURN_IF_ERROR(gd::Require(
        diff, old_instance == GD_NO_INSTANCE || gd::HasInstanceOn(diff, GD_OLD, old_instance),
        new_instance == GD_NO_INSTANCE || gd::HasInstanceOn(diff, GD_NEW, new_instance)));
    GD_ASSIGN_OR_RETURN(const auto name, gd::StringArgument(property, property_size));
    gd_diff result = *diff;
    result.is_narrowed = true;
    result.diff =
        std::make_shared<gd::Diff>(gd::NarrowDiff(diff->diff, {old_instance, new_instance, name}));
    return result;
  });
}
