#include "codec/read/decode_model.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/format.h"
#include "codec/binary/reader.h"
#include "codec/model/attributes.h"
#include "codec/model/warnings.h"
#include "codec/read/expansion.h"
#include "codec/read/text_input.h"
#include "codec/read/wrong_input.h"
#include "codec/xml/reader.h"

namespace gd::inline codec {
namespace {

// XML text is read as bytes, so these ways to save a file change its strings.
void WarnOfChangedText(std::string_view xml, Document& document) {
  constexpr size_t kStartSize = 1024;
  const std::string start = absl::AsciiStrToLower(ToAbsl(xml.substr(0, kStartSize)));
  if (start.find(">\r") != std::string::npos && xml.find('\n') == std::string_view::npos) {
    AddWarning("the lines end in CR alone, in scripts too. Save the file with LF or CRLF.",
               document);
  }
  if (!start.starts_with("<?xml")) return;
  const std::string declaration = start.substr(0, start.find("?>"));
  if (declaration.find("encoding") != std::string::npos &&
      declaration.find("utf") == std::string::npos &&
      std::ranges::any_of(xml, [](unsigned char byte) { return byte > 0x7F; })) {
    AddWarning("line 1: the declared encoding is ignored, and the text is read as UTF-8", document);
  }
}

void WarnOfUnreadAttributes(Document& document) {
  Attributes attributes;
  for (const Table& table : document.tables) {
    const Column* const blobs = table.Find(kAttributesProperty);
    if (blobs == nullptr || !IsString(blobs->type)) continue;
    Arena scratch;
    for (uint32_t row = 0; row < (blobs->uniform() ? 1 : table.instances.size()); ++row) {
      if ((*blobs)[row].bytes().empty()) continue;
      DecodeAttributes((*blobs)[row].bytes(), scratch, attributes);
      if (attributes.unread.empty() && attributes.unread_count == 0) continue;
      AddWarning(Concat("an attribute of the ", Excerpt(table.class_name), " named `",
                        Excerpt(document.name(table.instances[row])),
                        "` has a type or layout that is not known; it and those after it are "
                        "compared as bytes"),
                 document);
      break;
    }
  }
}

}  // namespace

absl::StatusOr<Document> DecodeModel(std::string_view bytes, std::shared_ptr<const void> owner,
                                     const ReadOptions& options) {
  Arena converted;
  GD_ASSIGN_OR_RETURN(const std::string_view content, ToUtf8(bytes, converted));
  if (content.empty()) return Document();
  const bool is_binary = content.starts_with(kBinaryPrefix);
  absl::StatusOr<Document> document =
      is_binary ? DecodeBinary(content, options, content.data() == bytes.data() ? owner : nullptr)
                : DecodeXml(content, options);
  if (!document.ok()) return ExplainFailure(content, document.status());
  GD_RETURN_IF_ERROR(CheckExpansionOfNames(*document, options.limits.max_bytes));
  WarnOfUnreadAttributes(*document);
  if (!is_binary) {
    WarnOfChangedText(content, *document);
    document->arena.KeepAlive(std::move(owner));
    document->arena.Absorb(std::move(converted));
  }
  return document;
}

}  // namespace gd::inline codec
