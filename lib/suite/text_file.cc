#include "lib/suite/text_file.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "base/os/files.h"
#include "base/status.h"
#include "codec/read/text_input.h"

namespace gd::inline lib {

absl::StatusOr<TextFile> ReadTextFile(const std::string& path, uint64_t max_bytes) {
  absl::StatusOr<Input> input = ReadInput(path, max_bytes);
  if (!input.ok()) return InFile(input.status(), path);
  TextFile file;
  file.arena.KeepAlive(std::move(input->owner));
  const absl::StatusOr<std::string_view> text = ToUtf8(input->bytes, file.arena);
  if (!text.ok()) return InFile(text.status(), path);
  file.text = *text;
  return file;
}

absl::StatusOr<TextFile> ReadTextFileOrEmpty(const std::string& path, uint64_t max_bytes) {
  absl::StatusOr<TextFile> file = ReadTextFile(path, max_bytes);
  if (absl::IsNotFound(file.status())) return TextFile();
  return file;
}

}  // namespace gd::inline lib
