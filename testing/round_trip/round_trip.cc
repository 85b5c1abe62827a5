#include "testing/round_trip/round_trip.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.h"
#include "codec/read/decode_model.h"
#include "golden/save/save.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

constexpr size_t kMaxMessageSize = 400;

void AppendLine(const Document& document, InstanceId id, std::string_view what, std::string& text) {
  if (text.size() > kMaxMessageSize) return;
  Append(text, id == kNoInstance ? "file" : Concat(document.class_name(id), " #", id), " ", what,
         "\n");
}

}  // namespace

SharedDocument Share(Document document) { return std::make_shared<Document>(std::move(document)); }

SharedDocument Decode(std::string bytes) {
  const auto owner = std::make_shared<std::string>(std::move(bytes));
  return Share(Must(DecodeModel(*owner, owner)));
}

SharedDocument Reread(const Document& document, Encoding encoding, const WriteOptions& options) {
  return Decode(Must(EncodeDocument(document, encoding, options)));
}

Diff DiffDocuments(SharedDocument old_document, SharedDocument new_document,
                   const ViewOptions& options) {
  return Must(DiffViews(Must(View::Create(std::move(old_document), options)),
                        Must(View::Create(std::move(new_document), options))));
}

std::string RawDifferences(SharedDocument old_document, SharedDocument new_document) {
  const Diff diff = DiffDocuments(std::move(old_document), std::move(new_document),
                                  {.raw = true, .ordered = true});
  std::string text;
  for (const Change& change : diff.changes) {
    const bool is_new = change.old_id == kNoInstance;
    AppendLine((is_new ? diff.new_view : diff.old_view)->document(),
               is_new ? change.new_id : change.old_id,
               change.operation == Operation::kSet ? change.property : "(structure)", text);
  }
  return text;
}

std::string LostBits(const Document& original, const Document& copy) {
  if (original.instance_count() != copy.instance_count()) return "the number of instances\n";
  std::string text = original.metadata == copy.metadata ? "" : "metadata\n";
  for (InstanceId id = 0; id < original.instance_count(); ++id) {
    if (original.tree.parent(id) != copy.tree.parent(id) ||
        original.class_name(id) != copy.class_name(id)) {
      AppendLine(original, id, "(structure)", text);
    }
    for (const Column& column : original.table_of(id).columns) {
      Value value = column[original.locations[id].row];
      const Value copied = copy.Find(id, column.name);
      if (IsString(value.type()) && IsString(copied.type())) value = {copied.type(), value.cell()};
      if (!Identical(value, copied)) AppendLine(original, id, column.name, text);
    }
  }
  return text;
}

}  // namespace gd::inline harness
