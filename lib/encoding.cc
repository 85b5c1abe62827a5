// Writing documents as files that Studio opens.

#include <cstddef>
#include <string>

#include "base/os/files.h"
#include "base/status.h"
#include "codec/model/document.h"
#include "golden/save/save.h"
#include "lib/call.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/options.h"

namespace gd {
namespace {

absl::StatusOr<std::string> Encode(const gd_document& document, Encoding encoding,
                                   const gd_options& options) {
  auto bytes =
      EncodeDocument(document.content(), encoding,
                     {options.compression, ExecutionOf(options), options.limits.max_bytes});
  if (bytes.ok() || document.name().empty()) return bytes;
  return InFile(bytes.status(), document.name());
}

}  // namespace
}  // namespace gd

gd_status gd_document_encode(const gd_document* document, const gd_options* options,
                             gd_write_fn write, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document, write));
    const gd_options& settings = gd::OrDefaults(options);
    gd::Encoding encoding = settings.encoding;
    if (encoding == gd::Encoding::kNone) encoding = document->content().encoding;
    if (encoding != gd::Encoding::kXml) encoding = gd::Encoding::kBinary;
    GD_ASSIGN_OR_RETURN(const std::string bytes, gd::Encode(*document, encoding, settings));
    return gd::Write(write, user, bytes);
  });
}

gd_status gd_document_save(const gd_document* document, const char* path, size_t path_size,
                           const gd_options* options, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document));
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    const gd_options& settings = gd::OrDefaults(options);
    gd::Encoding encoding = settings.encoding;
    if (encoding == gd::Encoding::kNone) {
      const absl::StatusOr<gd::Encoding> named = gd::EncodingForPath(file);
      GD_RETURN_IF_ERROR(gd::InFile(named.status(), file));
      encoding = *named;
    }
    GD_ASSIGN_OR_RETURN(const std::string bytes, gd::Encode(*document, encoding, settings));
    return gd::SystemError(gd::WriteFileAtomically(file, bytes), file);
  });
}
