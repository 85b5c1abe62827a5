#include "testing/fuzz/checks.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "diff/report/report.h"
#include "golden/load/load.h"
#include "golden/path/quoting.h"
#include "golden/save/save.h"
#include "golden/text/spelling.h"
#include "golden/text/writer.h"
#include "golden/view/comparer.h"
#include "testing/invariants/check_document.h"

namespace gd::inline harness {
namespace {

std::shared_ptr<const View> ViewOf(const SharedDocument& document, const ViewOptions& options) {
  return Require(View::Create(document, options), "a document has a view");
}

void RequireNoChanges(const Diff& diff, std::string_view promise) {
  if (!diff.equal()) Require(false, promise, *MakeReport(diff, {.verbose = true}));
}

// Instance by instance, with no matching.
void RequireSameFile(const SharedDocument& original, const SharedDocument& copy, bool raw = true) {
  const bool is_xml = copy->encoding == Encoding::kXml;
  const char* const promise =
      is_xml ? "a document equals its XML file" : "a document equals its binary file";
  Require(original->instance_count() == copy->instance_count(), promise, "instances");
  Require(std::ranges::equal(original->unknown_chunks, copy->unknown_chunks, {},
                             &UnknownChunk::bytes, &UnknownChunk::bytes),
          promise, "unknown chunks");
  // A binary column covers its whole class, so an instance can gain a property with no default.
  const bool may_gain = !is_xml && original->encoding != Encoding::kBinary;
  const auto a = ViewOf(original, {.raw = raw}), b = ViewOf(copy, {.raw = raw});
  PropertyComparer comparer(*a, *b, /*tolerance=*/0);
  Arena arena;
  std::vector<PropertyDifference> differences;
  for (InstanceId id = 0; id < a->instance_count(); ++id) {
    Require(a->tree().parent(id) == b->tree().parent(id) && a->name(id) == b->name(id) &&
                a->class_name(id) == b->class_name(id),
            promise, a->name(id));
    comparer.Compare(id, id, std::equal_to<InstanceId>(), arena, differences);
  }
  for (const auto& [name, before, after, enum_name] : differences) {
    if (!before && may_gain) continue;
    // It can also lose an old spelling beside the new one, if that is noise.
    if (raw && may_gain && !after && name.find("_as_") != std::string_view::npos) {
      RequireSameFile(original, copy, /*raw=*/false);
      continue;
    }
    Require(false, promise,
            Concat(name, ": ", ValueText(*original, {name, before}), " -> ",
                   ValueText(*copy, {name, after})));
  }
}

// The writer joins the two, which a column of an unknown type does not allow.
bool DeclaresAClassTwice(const Document& document) {
  std::set<std::string_view> names;
  return document.encoding == Encoding::kBinary &&
         !std::ranges::all_of(document.tables, [&](const Table& table) {
           return names.insert(table.class_name).second;
         });
}

}  // namespace

void Require(bool holds, std::string_view promise, std::string_view evidence) {
  if (!holds) throw std::runtime_error(Concat(promise, "\n", evidence));
}

void Require(const absl::Status& status, std::string_view promise) {
  Require(status.ok(), promise, ToStd(status.message()));
}

void RequirePrintable(std::string_view text, std::string_view promise) {
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text), '\n')) {
    if (!IsPrintable(ToStd(line))) Require(false, promise, Printable(ToStd(line)));
  }
}

void RequireJson(std::string_view text, std::string_view promise) {
  Require(nlohmann::json::accept(text), promise, text);
}

Diff DiffOf(const SharedDocument& old_document, const SharedDocument& new_document,
            const ViewOptions& view_options, const DiffOptions& options) {
  return Require(
      DiffViews(ViewOf(old_document, view_options), ViewOf(new_document, view_options), options),
      "two views have a diff");
}

void RequireEqual(const SharedDocument& a, const SharedDocument& b, const ViewOptions& options,
                  std::string_view promise) {
  RequireNoChanges(DiffOf(a, b, options), promise);
}

void RequireSoundGolden(const SharedDocument& document, const ViewOptions& options) {
  const auto view = ViewOf(document, options);
  const std::string text = Require(GoldenText(*view), "a view has a golden");
  RequirePrintable(text, "a golden is printable");
  const auto golden_view =
      ViewOf(Require(LoadDocumentFromBytes(text, nullptr, ""), "a golden reads back"), options);
  const std::string again = Require(GoldenText(*golden_view), "a view has a golden");
  if (again != text) Require(false, "a golden dumps to itself", Concat(text, "\n", again));
  RequireNoChanges(Require(DiffViews(golden_view, view), "two views have a diff"),
                   "a file equals its golden");
}

SharedDocument SavedAndLoaded(const Document& document, Encoding encoding) {
  absl::StatusOr<std::string> file = EncodeDocument(document, encoding, {ChunkCompression::kNone});
  if (absl::IsInvalidArgument(file.status()) || absl::IsDataLoss(file.status())) {
    RequirePrintable(ToStd(file.status().message()), "a refusal is printable");
    return nullptr;
  }
  const auto bytes = std::make_shared<std::string>(Require(std::move(file), "a document encodes"));
  SharedDocument copy =
      Require(LoadDocumentFromBytes(*bytes, bytes, ""),
              encoding == Encoding::kXml ? "XML reads back" : "binary reads back");
  Require(CheckDocument(*copy), "a document is valid");
  return copy;
}

void RequireSoundFiles(const SharedDocument& document) {
  // A file that has lost a shared string is read, but never written.
  if (!document->warnings.empty() &&
      absl::IsDataLoss(EncodeDocument(*document, Encoding::kXml).status()))
    return;
  for (const Encoding encoding : {Encoding::kBinary, Encoding::kXml}) {
    const SharedDocument copy = SavedAndLoaded(*document, encoding);
    Require(copy != nullptr || encoding != document->encoding || DeclaresAClassTwice(*document),
            "a file saves in its own encoding");
    if (copy != nullptr) RequireSameFile(document, copy);
  }
}

}  // namespace gd::inline harness
