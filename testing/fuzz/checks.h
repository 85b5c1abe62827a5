#ifndef GOLDENDIFF_TESTING_FUZZ_CHECKS_H_
#define GOLDENDIFF_TESTING_FUZZ_CHECKS_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

// Invariants that several fuzz targets share. Each throws a std::runtime_error, whose first line is
// the broken promise and holds nothing of the input.
namespace gd::inline harness {

using SharedDocument = std::shared_ptr<const Document>;

void Require(bool holds, std::string_view promise, std::string_view evidence = {});
void Require(const absl::Status& status, std::string_view promise);
template <typename T>
T Require(absl::StatusOr<T> result, std::string_view promise) {
  Require(result.status(), promise);
  return *std::move(result);
}

// Lines of UTF-8 that cannot drive a terminal.
void RequirePrintable(std::string_view text, std::string_view promise);
void RequireJson(std::string_view text, std::string_view promise);

Diff DiffOf(const SharedDocument& old_document, const SharedDocument& new_document,
            const ViewOptions& view_options, const DiffOptions& options = {});
void RequireEqual(const SharedDocument& a, const SharedDocument& b, const ViewOptions& options,
                  std::string_view promise);

// Its golden reads back, dumps to itself, and equals the document.
void RequireSoundGolden(const SharedDocument& document, const ViewOptions& options);

// The document as read back from a file, or null if the encoding cannot hold it.
SharedDocument SavedAndLoaded(const Document& document, Encoding encoding);

// A file of either encoding reads back, and holds the same as the document.
void RequireSoundFiles(const SharedDocument& document);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_CHECKS_H_
