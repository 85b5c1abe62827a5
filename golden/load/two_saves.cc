#include "golden/load/two_saves.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/files.h"
#include "base/status.h"
#include "codec/binary/format.h"
#include "codec/binary/recent_chunks.h"
#include "golden/load/load.h"

namespace gd::inline golden {

absl::StatusOr<std::array<std::shared_ptr<const Document>, 2>> LoadTwoSaves(
    const std::array<std::string, 2>& paths, ReadOptions options) {
  const std::string_view name = paths[0] == "-" ? std::string_view("standard input") : paths[0];
  absl::StatusOr<Input> first = ReadInput(paths[0], options.limits.max_bytes);
  if (!first.ok()) return InFile(first.status(), name);
  RecentChunks chunks;
  options.recent_chunks = &chunks;
  const size_t text_size = first->bytes.starts_with(kBinaryPrefix) ? 0 : first->bytes.size();
  const unsigned thread_count = options.execution.WorkersFor(text_size, 8 * text_size);
  if (thread_count > 1) options.execution.threads = thread_count / 2;
  std::array<std::shared_ptr<const Document>, 2> documents;
  const auto load = [&](size_t side, unsigned) -> absl::Status {
    GD_ASSIGN_OR_RETURN(
        documents[side],
        side == 0 ? LoadDocumentFromBytes(first->bytes, std::move(first->owner), name, options)
                  : LoadDocument(paths[side], options));
    return absl::OkStatus();
  };
  GD_RETURN_IF_ERROR(ParallelFor(2, std::min(thread_count, 2U), load));
  return documents;
}

}  // namespace gd::inline golden
