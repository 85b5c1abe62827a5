// Puts instances of an earlier revision back into today's file, and changes nothing else.
//
//   GD_ASSIGN_OR_RETURN(const Restored restored, RestoreInstances(today, last_month, {{door}}));
#ifndef GOLDENDIFF_DIFF_HISTORY_RESTORE_H_
#define GOLDENDIFF_DIFF_HISTORY_RESTORE_H_

#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline diff {

struct Restored {
  Document document;  // Its warnings say what could not be exactly as it was.
  // For each picked instance, the one of the present file that it replaced, or kNoInstance.
  std::vector<InstanceId> replaced;
};

// Each picked instance gets back its parent, name, properties and descendants. An ancestor that is
// gone comes back too, without its other children. Fails if either file is a golden.
absl::StatusOr<Restored> RestoreInstances(std::shared_ptr<const Document> present,
                                          std::shared_ptr<const Document> earlier,
                                          std::span<const InstanceId> picked,
                                          const Execution& execution = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_RESTORE_H_
