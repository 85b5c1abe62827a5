#ifndef GOLDENDIFF_LIB_OPTIONS_H_
#define GOLDENDIFF_LIB_OPTIONS_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/execution.h"
#include "base/limits.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"
#include "codec/model/write_options.h"
#include "diff/report/report.h"
#include "golden/view/view.h"
#include "lib/goldendiff.h"

struct gd_options {
  gd::Limits limits;
  gd::ViewOptions view;
  double tolerance = 0;
  gd::ReportOptions report;
  std::vector<std::string> ours, theirs, either_side;
  bool make_base = false;
  std::map<std::string, std::pair<gd_choice, std::string>> decisions;  // By the conflict's key.
  gd::Encoding encoding = gd::Encoding::kNone;
  gd::ChunkCompression compression = gd::ChunkCompression::kLz4;
  uint32_t threads = 0;
  std::shared_ptr<gd::RecentChunks> recent_chunks;  // Set by `reuse`.
  gd_progress_fn progress = nullptr;
  void* progress_user = nullptr;
};

namespace gd::inline lib {

const gd_options& OrDefaults(const gd_options* options);

// Make one for each call: it lets one thread report at a time, and stays cancelled.
Execution ExecutionOf(const gd_options& options);

absl::Status SetOption(gd_options& options, std::string_view name, std::string_view value);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_OPTIONS_H_
