#include "golden/load/load.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/files.h"
#include "base/status.h"
#include "codec/read/decode_model.h"
#include "golden/text/reader.h"

namespace gd::inline golden {

absl::StatusOr<std::shared_ptr<const Document>> LoadDocument(const std::string& path,
                                                             const ReadOptions& options) {
  const std::string_view name = path == "-" ? std::string_view("standard input") : path;
  absl::StatusOr<Input> input = ReadInput(path, options.limits.max_bytes);
  if (!input.ok()) return InFile(input.status(), name);
  return LoadDocumentFromBytes(input->bytes, std::move(input->owner), name, options);
}

absl::StatusOr<std::shared_ptr<const Document>> LoadDocumentFromBytes(
    std::string_view bytes, std::shared_ptr<const void> owner, std::string_view name,
    const ReadOptions& options) {
  const bool is_golden = LooksLikeGolden(bytes);
  absl::StatusOr<Document> document =
      is_golden ? ReadGolden(bytes, options) : DecodeModel(bytes, owner, options);
  if (!document.ok()) return name.empty() ? document.status() : InFile(document.status(), name);
  if (is_golden) document->arena.KeepAlive(std::move(owner));
  return std::make_shared<const Document>(*std::move(document));
}

}  // namespace gd::inline golden
