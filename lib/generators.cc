// Seeded test models.

#include <cstdint>
#include <utility>

#include "base/limits.h"
#include "base/status.h"
#include "golden/generate/edits.h"
#include "golden/generate/model.h"
#include "golden/generate/place.h"
#include "lib/call.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/json_reports.h"
#include "lib/options.h"

gd_status gd_generate_place(uint64_t seed, uint32_t instance_count, const gd_options* options,
                            gd_document** document, gd_error** error) {
  return gd::CreateHandle(document, error, [&]() -> absl::StatusOr<gd_document> {
    const uint32_t limit = gd::OrDefaults(options).limits.max_instances;
    if (instance_count > limit) return gd::TooManyInstancesError(limit);
    return gd_document(gd::GeneratePlace(seed, instance_count));
  });
}

gd_status gd_generate_edits(const gd_document* source, uint64_t seed, uint32_t edit_count,
                            const gd_options* /*options*/, gd_document** document,
                            gd_write_fn write, void* user, gd_error** error) {
  return gd::CreateHandle(document, error, [&]() -> absl::StatusOr<gd_document> {
    GD_RETURN_IF_ERROR(gd::Require(source));
    if (source->content().encoding == gd::Encoding::kGolden) {
      return absl::InvalidArgumentError("edits need a model or a place, not a golden");
    }
    GD_ASSIGN_OR_RETURN(const gd::Planting planting,
                        gd::PlantEdits(source->shared(), {.seed = seed, .edit_count = edit_count}));
    if (write != nullptr) GD_RETURN_IF_ERROR(gd::Write(write, user, gd::JsonReport(planting)));
    return gd_document(planting.new_document);
  });
}

gd_status gd_generate_edge_cases(const gd_options* /*options*/, gd_model_fn visit, void* user,
                                 gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(visit));
    for (auto& [name, model] : gd::EdgeCaseModels()) {
      GD_RETURN_IF_ERROR(gd::CallbackStatus(
          visit(user, name.data(), name.size(), new gd_document(std::move(model)))));
    }
    return absl::OkStatus();
  });
}
