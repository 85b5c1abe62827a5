#ifndef GOLDENDIFF_DIFF_REPORT_JSON_CAUSES_H_
#define GOLDENDIFF_DIFF_REPORT_JSON_CAUSES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/script/diff.h"

// Causes as programs get them, from a JSON report or from the C API. One may have the kind
// "scaled", the text "Model Statue  scaled by 2 (9 parts)" and the facts {"scale": 2, ...}.
namespace gd::inline diff {

struct CauseRecord {
  std::string_view kind;  // Constant.
  std::string text;       // One printable line.
  std::string facts;      // A JSON object.
  std::vector<uint32_t> changes;
};

// No cause is folded into another. Fails only if cancelled.
absl::StatusOr<std::vector<CauseRecord>> CauseRecordsOf(const Diff& diff,
                                                        const Execution& execution);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_JSON_CAUSES_H_
