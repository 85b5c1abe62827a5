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

namespace gd::inline lib {
namespace {

// The encoding for a file, or for bytes in memory if there is no `path`.
absl::StatusOr<Encoding> ChosenEncoding(const gd_document& document, const std::string* path,
                                        const gd_options& options) {
  if (options.encoding != Encoding::kNone) return options.encoding;
  if (path == nullptr)
    return document.content().encoding == Encoding::kXml ? Encoding::kXml : Encoding::kBinary;
  const absl::StatusOr<Encoding> named = EncodingForPath(*path);
  return named.ok() ? named : InFile(named.status(), *path);
}

absl::StatusOr<std::string> Encode(const gd_document& document, const std::string* path,
                                   const gd_options& options) {
  GD_ASSIGN_OR_RETURN(const Encoding encoding, ChosenEncoding(document, path, options));
  auto bytes =
      EncodeDocument(document.content(), encoding,
                     {options.compression, ExecutionOf(options), options.limits.max_bytes});
  if (bytes.ok() || document.name().empty()) return bytes;
  return InFile(bytes.status(), document.name());
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_document_encode(const gd_document* document, const gd_options* options,
                             gd_write_fn write, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document, write));
    const gd_options& settings = gd::OrDefaults(options);
    GD_ASSIGN_OR_RETURN(const std::string bytes, gd::Encode(*document, nullptr, settings));
    return gd::Write(write, user, bytes);
  });
}

gd_status gd_document_save(const gd_document* document, const char* path, size_t path_size,
                           const gd_options* options, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document));
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    const gd_options& settings = gd::OrDefaults(options);
    GD_ASSIGN_OR_RETURN(const std::string bytes, gd::Encode(*document, &file, settings));
    return gd::SystemError(gd::WriteFileAtomically(file, bytes), file);
  });
}

gd_status gd_document_save_warnings(const gd_document* document, const char* path, size_t path_size,
                                    const gd_options* options, gd_write_fn write, void* user,
                                    gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(document, write));
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    GD_ASSIGN_OR_RETURN(
        const gd::Encoding encoding,
        gd::ChosenEncoding(*document, file.empty() ? nullptr : &file, gd::OrDefaults(options)));
    if (encoding == gd::Encoding::kXml) return absl::OkStatus();
    for (const gd::GuessedValue& guess : gd::GuessedValues(document->content())) {
      GD_RETURN_IF_ERROR(gd::Write(write, user, guess.warning + "\n"));
    }
    return absl::OkStatus();
  });
}
