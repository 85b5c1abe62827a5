#include "golden/text/reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/hash_table.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/builder.h"
#include "codec/read/text_input.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/first_line.h"
#include "golden/text/layouts.h"
#include "golden/text/lines.h"
#include "golden/text/outline.h"
#include "golden/text/value_parser.h"

namespace gd::inline golden {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kNameProperty = "Name";

// The parsers of paths and strings report InvalidArgument. In a golden, that means damage.
absl::Status AsDamage(const absl::Status& status) { return absl::DataLossError(status.message()); }

// Turns the bodies of an outline's blocks into columns.
class BlockReader {
 public:
  BlockReader(Outline& outline, DocumentBuilder& builder) : outline_(outline), builder_(builder) {}

  absl::Status Read(const Outline::Block& block) {
    properties_.assign({{kNameProperty, Value(Type::kString, &block.name)}});
    class_name_ = block.class_name;
    in_order_ = true;
    for (LineReader lines(block.body, block.line + 1); lines.Next();) {
      if (lines.line().empty() || lines.is_comment()) continue;
      if (const absl::Status status = ReadProperty(lines); !status.ok()) {
        return AtLine(status, lines.number());
      }
    }
    builder_.Add(block.parent, block.class_name, properties_);
    return absl::OkStatus();
  }

 private:
  // Leaves `lines` at the property's last line, or at the faulty one.
  absl::Status ReadProperty(LineReader& lines) {
    std::string_view rest = TrimStart(lines.line());
    GD_ASSIGN_OR_RETURN(const std::string_view name, ConsumeName(rest));
    GD_RETURN_IF_ERROR(CheckIsNew(name));
    if (cells_.size() < properties_.size()) cells_.emplace_back();
    const absl::StatusOr<Value> value =
        ReadValue(name, rest, cells_[properties_.size() - 1], lines);
    if (!value.ok()) return WithPrefix(value.status(), Printable(name));
    properties_.push_back({name, name == kAttributesProperty ? WithoutTargets(*value) : *value});
    return absl::OkStatus();
  }

  // A golden names targets by path, so a number in a blob of attributes is no instance.
  Value WithoutTargets(Value blob) {
    if (!blob || !IsString(blob.type())) return blob;
    Arena& arena = builder_.arena();
    const auto none = [](uint32_t) { return kNoInstance; };
    return Store(arena, blob.type(), MapAttributeReferences(blob.bytes(), none, arena));
  }

  // Moves past the colon too.
  absl::StatusOr<std::string_view> ConsumeName(std::string_view& text) {
    const std::string_view line = text;
    const bool is_attribute = IsAttributeName(text);
    if (is_attribute) text.remove_prefix(1);
    const bool is_bare = !text.starts_with('[');
    const absl::StatusOr<std::string_view> name = ConsumePathStep(text, true, buffer_);
    if (!name.ok() || !TrimStart(text).starts_with(':')) {
      return absl::DataLossError(
          Concat("expected `Property: value`, but found ", Backticked(line)));
    }
    const std::string_view spelled = line.substr(0, line.size() - text.size());
    text = TrimStart(TrimStart(text).substr(1));
    return is_bare ? spelled : builder_.arena().Copy(Concat(is_attribute ? "@" : "", *name));
  }

  // Names in sorted order cannot repeat, so only other writers' goldens need the set of seen names.
  absl::Status CheckIsNew(std::string_view name) {
    const auto key = [](std::string_view text) { return std::pair(IsAttributeName(text), text); };
    if (name == kNameProperty) {
      return absl::DataLossError("Name is no property in a golden: it is the end of the path");
    }
    if (in_order_ && properties_.size() > 1 && key(name) <= key(properties_.back().name)) {
      in_order_ = false;
      names_.clear();
      for (const NamedValue& property : properties_) names_.insert(property.name);
    }
    if (in_order_ || names_.insert(name).second) return absl::OkStatus();
    return absl::DataLossError(Concat(Backticked(name), " is given twice in this block"));
  }

  absl::StatusOr<Value> ReadValue(std::string_view name, std::string_view text, CellStorage& cell,
                                  LineReader& lines) {
    if (text.empty()) return ReadLines(lines);
    if (text.starts_with("->")) {
      GD_ASSIGN_OR_RETURN(const InstanceId target, outline_.FindTarget(TrimStart(text.substr(2))));
      return Store(builder_.arena(), Type::kRef, target);
    }
    ValueContext context{.is_attribute = IsAttributeName(name)};
    const bool may_be_number =
        text[0] != '"' && (text[0] < 'A' || text[0] > 'Z') && text[0] != 't' && text[0] != 'f';
    context.is_float = may_be_number && !context.is_attribute && IsFloatProperty(name);
    return ParseValue(text, context, cell, builder_.arena());
  }

  bool IsFloatProperty(std::string_view name) {
    const auto [entry, is_new] = float_properties_.try_emplace({class_name_, name});
    if (is_new) {
      const std::optional<PropertySchema> property = ClassSchema(class_name_).Find(name);
      entry->second = property && property->type == Type::kFloat;
    }
    return entry->second;
  }

  absl::StatusOr<Value> ReadLines(LineReader& lines) {
    text_.clear();
    for (LineReader next = lines; next.Next();) {
      if (next.line().empty() || next.is_comment()) continue;
      std::string_view line = TrimStart(next.line());
      if (line[0] != '|' && line[0] != '"') break;
      lines = next;
      if (line[0] == '|') {
        text_.append(line.substr(1));
      } else {
        const absl::StatusOr<std::string_view> bytes = ConsumeQuoted(line, buffer_);
        if (!bytes.ok()) return AsDamage(bytes.status());
        if (!line.empty())
          return absl::DataLossError(Concat(Backticked(line), " follows a string"));
        text_.append(*bytes);
      }
      text_.push_back('\n');
    }
    if (text_.empty()) return absl::DataLossError("expected a value, or lines of text below");
    text_.pop_back();
    return Store(builder_.arena(), Type::kString, builder_.arena().Copy(text_));
  }

  Outline& outline_;
  DocumentBuilder& builder_;
  HashMap<std::pair<std::string_view, std::string_view>, bool> float_properties_;
  std::string buffer_, text_;

  // Of the block being read.
  std::string_view class_name_;
  std::vector<NamedValue> properties_;
  std::deque<CellStorage> cells_;
  bool in_order_ = true;
  HashSet<std::string_view> names_;  // Only if not `in_order_`.
};

absl::Status ReadText(std::string_view text, const ReadOptions& options, DocumentBuilder& builder) {
  constexpr size_t kBlocksPerReport = 4096;
  Outline outline;
  GD_RETURN_IF_ERROR(outline.Read(text, options, builder.arena()));
  builder.document().comments = outline.comments();
  BlockReader reader(outline, builder);
  const size_t count = outline.blocks().size();
  for (size_t i = 0; i < count; ++i) {
    if (i % kBlocksPerReport == 0)
      GD_RETURN_IF_ERROR(options.execution.Report("reading", i, count));
    GD_RETURN_IF_ERROR(reader.Read(outline.blocks()[i]));
  }
  return absl::OkStatus();
}

}  // namespace

bool LooksLikeGolden(std::string_view bytes) {
  // The first byte shows a model. Stopping here saves converting its text to UTF-8 twice.
  const size_t start = bytes.find_first_not_of("\xEF\xBB\xBF\xFE\xFF\0 \t\r\n"sv);
  if (start == std::string_view::npos) return false;
  if (bytes[start] != '#' && !bytes.substr(start).starts_with("<<<<<<<")) return false;
  Arena arena;
  const absl::StatusOr<std::string_view> text = ToUtf8(bytes, arena);
  if (!text.ok()) return false;
  for (LineReader lines(*text); lines.Next();) {
    if (IsFirstLine(TrimStart(lines.line()))) return true;
    if (lines.is_header() && !lines.line().starts_with("<<<<<<<")) break;
  }
  return false;
}

absl::StatusOr<Document> ReadGolden(std::string_view bytes, const ReadOptions& options) {
  if (bytes.size() > options.limits.max_bytes) return TooLargeError(options.limits.max_bytes);
  DocumentBuilder builder;
  builder.document().encoding = Encoding::kGolden;
  GD_ASSIGN_OR_RETURN(const std::string_view text, ToUtf8(bytes, builder.arena()));
  // With CR alone as the line ending, the whole golden would be one line.
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() == text.size() && line.find('\r') < line.size() - 1) {
    return absl::DataLossError("the lines end in CR alone. Save the golden with LF or CRLF.");
  }
  const absl::Status status = ReadText(text, options, builder);
  if (absl::IsDataLoss(status)) GD_RETURN_IF_ERROR(CheckNoConflictMarkers(text));
  GD_RETURN_IF_ERROR(status);
  return std::move(builder).Finish();
}

}  // namespace gd::inline golden
