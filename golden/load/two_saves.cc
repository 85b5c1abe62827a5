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
  std::array<std::string_view, 2> names;
  std::array<absl::StatusOr<Input>, 2> inputs;
  for (const size_t side : {0, 1}) {
    names[side] = paths[side] == "-" ? std::string_view("standard input") : paths[side];
    inputs[side] = ReadInput(paths[side], options.limits.max_bytes);
    GD_RETURN_IF_ERROR(InFile(inputs[0].status(), names[0]));
  }
  const std::string_view first = inputs[0]->bytes, second = inputs[1].value_or(Input()).bytes;
  RecentChunks chunks;
  options.recent_chunks = ShareManyChunks(first, second) ? &chunks : nullptr;
  // Otherwise files of like size are read at once, which overlaps the steps that use one thread.
  const size_t smaller = std::min(first.size(), second.size());
  const size_t larger = std::max(first.size(), second.size());
  const bool in_turn = options.recent_chunks != nullptr || larger / 4 > smaller;
  // A binary file spreads its chunks over threads itself, and in turn takes less memory.
  const size_t work = first.starts_with(kBinaryPrefix) ? larger / 16 : 2 * larger;
  const unsigned thread_count = in_turn ? 1 : options.execution.WorkersFor(larger, work);
  if (thread_count > 1) options.execution.threads = thread_count / 2;
  std::array<std::shared_ptr<const Document>, 2> documents;
  const auto load = [&](size_t side, unsigned) -> absl::Status {
    absl::StatusOr<Input>& input = inputs[side];
    GD_RETURN_IF_ERROR(InFile(input.status(), names[side]));
    GD_ASSIGN_OR_RETURN(
        documents[side],
        LoadDocumentFromBytes(input->bytes, std::move(input->owner), names[side], options));
    return absl::OkStatus();
  };
  GD_RETURN_IF_ERROR(ParallelFor(2, std::min(thread_count, 2U), load));
  return documents;
}

}  // namespace gd::inline golden
