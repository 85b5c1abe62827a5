// Takes instances out of a place or a model, as a model of their own that Studio can insert.
//
//   GD_ASSIGN_OR_RETURN(const Document model, ExtractInstances(place, {{door, lamp}}));
#ifndef GOLDENDIFF_DIFF_HISTORY_EXTRACT_H_
#define GOLDENDIFF_DIFF_HISTORY_EXTRACT_H_

#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline diff {

// The model's warnings name each reference that was cleared because it left the model, and each
// instance that Studio cannot insert, which became a Folder or was left out. Fails for a golden.
absl::StatusOr<Document> ExtractInstances(const std::shared_ptr<const Document>& source,
                                          std::span<const InstanceId> picked,
                                          const Execution& execution = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_EXTRACT_H_
