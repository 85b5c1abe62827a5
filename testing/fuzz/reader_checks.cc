#include "testing/fuzz/reader_checks.h"

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/editor.h"
#include "codec/read/decode_model.h"
#include "codec/read/text_input.h"
#include "golden/load/load.h"
#include "golden/path/path.h"
#include "golden/text/comments.h"
#include "golden/text/first_line.h"
#include "golden/text/model_json.h"
#include "lib/suite/units.h"
#include "testing/fuzz/checks.h"
#include "testing/invariants/check_document.h"

namespace gd::inline harness {
namespace {

// Low, so that small inputs reach them.
const ReadOptions kLowLimits{{.max_bytes = 1 << 16, .max_instances = 64, .max_depth = 8}};

void RequireClearError(const absl::Status& status) {
  const std::string_view message = ToStd(status.message());
  Require(!message.empty() && !absl::IsInternal(status), "an error has a cause", message);
  RequirePrintable(message, "an error is printable");
}

// Null for a file that is refused.
SharedDocument Load(std::string_view file) {
  absl::StatusOr<SharedDocument> document = LoadDocumentFromBytes(file, nullptr, "", kLowLimits);
  if (!document.ok()) {
    RequireClearError(document.status());
    return nullptr;
  }
  Require(CheckDocument(**document), "a document is valid");
  for (const std::string& warning : (*document)->warnings) {
    RequirePrintable(warning, "a warning is printable");
  }
  return *std::move(document);
}

void RequireSoundModel(const SharedDocument& document) {
  RequireSoundGolden(document, {});
  RequireSoundGolden(document, {.raw = true, .ordered = true});
  RequireSoundFiles(document);
  std::string json;
  const auto append = [&](std::string_view piece) {
    json += piece;
    return absl::OkStatus();
  };
  Require(WriteModelJson(*document, ModelJsonFormat(*document, ""), append), "a model has JSON");
  RequireJson(json, "a model's JSON parses");
}

absl::StatusOr<std::vector<Unit>> UnitsOf(std::span<const Document::Comment> comments) {
  const Directives directives{"file", comments};
  return ParseUnits({&directives, 1});
}

// As sorted directives.
std::vector<std::string> Spell(std::span<const Unit> units) {
  std::vector<std::string> lines;
  for (const Unit& unit : units) {
    lines.push_back(Concat(unit.expected ? "#+unit: " : "#-unit: ", PathText(unit.path), "\n"));
  }
  std::ranges::sort(lines);
  return lines;
}

void RequireSameUnits(std::span<const Unit> units, std::string_view text,
                      std::string_view promise) {
  Require(Spell(Require(UnitsOf(AllComments(text)), promise)) == Spell(units), promise, text);
}

void RequireSoundUnits(std::span<const Unit> units) {
  std::string text;
  for (const std::string& line : Spell(units)) text += line;
  RequireSameUnits(units, text, "units read back");
  for (auto unit = units.begin(); unit != units.end(); ++unit) {
    const std::vector<std::string> parent(unit->path.begin(), unit->path.end() - 1);
    const auto above = std::ranges::find(units.begin(), unit, parent, &Unit::path);
    Require(parent.empty() || (above != unit && above->expected), "ancestors are expected first");
    Require(std::ranges::count(units, unit->path, &Unit::path) == 1, "a path is one unit");
  }
}

}  // namespace

void CheckModelReader(std::string_view file) {
  const SharedDocument document = Load(file);
  if (document != nullptr && document->encoding != Encoding::kGolden) RequireSoundModel(document);
}

void CheckGoldenReader(std::string_view file) {
  const SharedDocument document = Load(file);
  if (document == nullptr) return;
  const ViewOptions options =
      Require(ResolveViewOptions({}, {document.get()}), "a golden has options");
  // The first line may hold a malformed pattern.
  if (const auto view = View::Create(document, options); !view.ok()) {
    return RequireClearError(view.status());
  }
  RequireSoundGolden(document, options);
}

void CheckAttributeReader(std::string_view blob) {
  Arena arena;
  Attributes read, again;
  DecodeAttributes(blob, arena, read);
  DecodeAttributes(EncodeAttributes(read, arena), arena, again);
  const auto same = [](const NamedValue& a, const NamedValue& b) {
    return a.name == b.name && Identical(a.value, b.value);
  };
  Require(std::ranges::equal(read.entries, again.entries, same) && read.unread == again.unread &&
              read.unread_count == again.unread_count,
          "attributes read back");
  const std::vector<std::string_view> tags = DecodeTags(blob);
  Require(DecodeTags(EncodeTags(tags, arena)) == tags, "tags read back");

  DocumentEditor editor;
  const InstanceId owner = editor.Add(editor.Add(kNoInstance, "Folder"), "Part");
  const auto to_instance = [&](uint32_t target) { return target <= owner ? target : kNoInstance; };
  editor.Set(owner, kAttributesProperty, Type::kBinaryString,
             MapAttributeReferences(blob, to_instance, arena));
  RequireSoundModel(
      std::make_shared<Document>(Require(std::move(editor).Finish(), "edits give a document")));
}

void CheckDirectiveReader(std::string_view file) {
  Arena arena;
  const absl::StatusOr<std::string_view> text = ToUtf8(file, arena);
  if (!text.ok()) return RequireClearError(text.status());
  const auto leading = LeadingComments(*text), all = AllComments(*text);
  const auto line = &Document::Comment::line;
  Require(std::ranges::includes(all, leading, {}, line, line), "leading lines are comments");

  const absl::StatusOr<std::vector<Unit>> units = UnitsOf(all);
  if (!units.ok()) return RequireClearError(units.status());
  RequireSoundUnits(*units);
  RequireSameUnits(*units, CarryComments(*text, "#goldendiff 1\n\nModel Car\n  @Speed: 4\n"),
                   "an update keeps the units");

  const SharedDocument document = Load(file);
  if (document == nullptr) return;
  const std::vector<std::string> failures = CheckUnits(*document, *units);
  for (size_t i = 0; i < units->size(); ++i) {
    const bool exists = FindInstance(*document, (*units)[i].path) != kNoInstance;
    Require(failures[i].empty() == (exists == (*units)[i].expected), "a unit fails if it is false");
    RequirePrintable(failures[i], "a unit's failure is printable");
  }
}

}  // namespace gd::inline harness
