#include "codec/xml/reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/builder.h"
#include "codec/model/byte_budget.h"
#include "codec/model/warnings.h"
#include "codec/xml/cursor.h"
#include "codec/xml/format.h"
#include "codec/xml/links.h"
#include "codec/xml/scalars.h"
#include "codec/xml/value_reader.h"

namespace gd::inline codec {
namespace {

// In any case of letters. Type::kUnknownXml for a tag that names no type.
Type TypeOfXmlTag(std::string_view tag) {
  const auto* found = std::ranges::find(kXmlTags, tag, &XmlTag::name);
  if (found == kXmlTags.end()) {
    found = std::ranges::find_if(kXmlTags, [tag](const XmlTag& known) {
      return absl::EqualsIgnoreCase(ToAbsl(known.name), ToAbsl(tag));
    });
  }
  return found != kXmlTags.end() ? found->type : Type::kUnknownXml;
}

// By instance, the elements that give it properties but come after one of its children.
using LateElements = HashMap<InstanceId, std::vector<XmlElement>>;

// What one reading learns too late to use. A file that Studio saved has none of it.
struct Hindsight {
  LateElements late_elements;
  XmlLinks::Keys lost_keys;
};

class XmlReader {
 public:
  XmlReader(std::string_view text, const ReadOptions& options, const Hindsight& known)
      : text_(text),
        options_(options),
        known_late_(known.late_elements),
        document_(builder_.document()),
        cursor_(text, options.limits.max_depth, document_),
        links_(known.lost_keys) {}

  Hindsight hindsight() const { return {late_, links_.UndefinedKeys()}; }

  absl::StatusOr<Document> Read() {
    ByteBudget budget(options_.limits.max_bytes);
    GD_RETURN_IF_ERROR(budget.Spend(text_.size()));
    document_.encoding = Encoding::kXml;
    GD_ASSIGN_OR_RETURN(const XmlElement root, ReadProlog());
    GD_RETURN_IF_ERROR(ReadRoot(root));
    cursor_.SkipMisc();
    if (cursor_.rest().find_first_not_of('\0') != std::string_view::npos) {
      cursor_.Fail(
          cursor_.position(),
          absl::DataLossError(Concat("`", Excerpt(cursor_.rest()),
                                     "` follows the end of <roblox>. Look for a stray end tag "
                                     "before it, or restore the file from git.")));
    }
    GD_RETURN_IF_ERROR(cursor_.status());
    // The cursor adds its warnings to `document_`, so the result must stay there for now.
    document_ = std::move(builder_).Finish();
    GD_RETURN_IF_ERROR(links_.Resolve(cursor_, budget, document_));
    return std::move(document_);
  }

 private:
  // A property of the last instance of some class. The next instance nearly always has the same
  // start tag in the same place, and mostly the same value too, so one comparison of bytes takes
  // the place of parsing.
  struct Slot {
    std::string_view
        markup;  // From the end of the element before. Empty if it is not to be reused.
    std::string_view start_tag;  // The start of `markup`.
    std::string_view name;
    XmlElement element;
    Type tag_type;
    AnyCell cell;
  };
  struct OpenItem {
    XmlElement element;
    InstanceId id;
  };

  absl::StatusOr<XmlElement> ReadProlog() {
    for (cursor_.SkipMisc(); cursor_.rest().starts_with('#'); cursor_.SkipMisc()) {
      std::string_view line = cursor_.rest().substr(0, cursor_.rest().find_first_of("\r\n"));
      document_.comments.push_back({line, cursor_.LineOf(line.data())});
      cursor_.Seek(line.data() + line.size());
    }
    XmlElement root;
    const char* const start = cursor_.position();
    if (!cursor_.rest().starts_with('<') || (cursor_.ReadStartTag(root) && root.tag != "roblox")) {
      cursor_.Fail(start,
                   absl::InvalidArgumentError(
                       "a Roblox model or place starts with <roblox>, and this file does not"));
    }
    GD_RETURN_IF_ERROR(cursor_.status());
    if (const auto version = cursor_.Attribute(root, "version"); version && version != "4") {
      cursor_.Warn(
          start, Concat("version ", Excerpt(*version), " of the XML format is read as version 4"));
    }
    return root;
  }

  absl::Status ReadRoot(const XmlElement& root) {
    for (XmlElement child; cursor_.NextChild(root, child);) {
      if (child.tag == "Item") {
        GD_RETURN_IF_ERROR(ReadSubtree(child));
      } else if (child.tag == "SharedStrings") {
        ReadSharedStrings(child);
      } else if (child.tag == "External") {
        cursor_.ReadMarkup(child);
      } else if (child.tag != "Meta" || !ReadMetadata(child)) {
        document_.unknown_chunks.push_back({child.tag, cursor_.ReadWhole(child), Encoding::kXml});
      }
    }
    return absl::OkStatus();
  }

  bool ReadMetadata(const XmlElement& element) {
    const auto key = cursor_.Attribute(element, "name");
    const auto value = key ? cursor_.ReadText(element) : std::nullopt;
    if (!key || !value) return false;
    const auto [index, is_new] = metadata_indices_.try_emplace(*key, document_.metadata.size());
    if (is_new) document_.metadata.emplace_back(*key, *value);
    document_.metadata[index->second].second = *value;
    return true;
  }

  void ReadSharedStrings(const XmlElement& element) {
    for (XmlElement child; cursor_.NextChild(element, child);) {
      const auto key = cursor_.Attribute(child, "md5");
      const auto text = key ? cursor_.ReadText(child) : std::nullopt;
      std::string_view bytes;
      if (!key || !text) {
        // It is kept with its parent's tags, because it is written back at the top level of the
        // file.
        const auto markup = Concat("<SharedStrings>", cursor_.ReadWhole(child), "</SharedStrings>");
        document_.unknown_chunks.push_back(
            {child.tag, document_.arena.Copy(markup), Encoding::kXml});
      } else if (DecodeBase64(*text, document_.arena, bytes)) {
        links_.DefineSharedString(TrimXmlSpace(*key), bytes);
      } else {
        cursor_.Fail(child.start(),
                     absl::DataLossError("this shared string is not valid base64. Restore the file "
                                         "from git, or save it again from Studio."));
      }
    }
  }

  absl::Status ReadSubtree(XmlElement item) {
    do {
      GD_RETURN_IF_ERROR(ReportProgress());
      const InstanceId parent = open_.empty() ? kNoInstance : open_.back().id;
      open_.push_back({item, builder_.instance_count()});
      if (ReadItem(parent, item)) continue;
      open_.pop_back();
      while (!open_.empty() && !NextItem(open_.back(), item)) open_.pop_back();
    } while (!open_.empty());
    return absl::OkStatus();
  }

  absl::Status ReportProgress() {
    constexpr size_t kReportEvery = size_t{4} << 20;
    const auto offset = static_cast<size_t>(cursor_.position() - text_.data());
    if (offset < next_report_) return absl::OkStatus();
    next_report_ = offset + kReportEvery;
    return options_.execution.Report("decode", offset, text_.size());
  }

  // Adds the innermost open item. Stops after the start tag of its first child, which it puts in
  // `child`, or returns false after its end tag.
  bool ReadItem(InstanceId parent, XmlElement& child) {
    const auto& [item, id] = open_.back();
    const Limits& limits = options_.limits;
    const auto class_name = cursor_.Attribute(item, "class");
    if (open_.size() > limits.max_depth) cursor_.Fail(item.start(), TooDeepError(limits.max_depth));
    if (id >= limits.max_instances)
      cursor_.Fail(item.start(), TooManyInstancesError(limits.max_instances));
    if (!class_name) {
      cursor_.Fail(item.start(),
                   absl::DataLossError(
                       "this <Item> has no class. Correct the XML, or restore the file from git."));
      return false;
    }
    document_.xml_referents.push_back(
        TrimXmlSpace(cursor_.Attribute(item, "referent").value_or("")));
    slots_ = &slots_by_class_[*class_name];
    slot_count_ = 0;
    nameless_count_ = 0;
    bool has_child = false;
    while (!has_child && cursor_.NextChild(item, child)) {
      has_child = child.tag == "Item";
      if (!has_child) ReadPropertiesOf(child);
    }
    if (const auto late = known_late_.find(id); late != known_late_.end()) {
      const char* const position = cursor_.position();
      for (XmlElement element : late->second) {
        cursor_.Seek(element.start());
        if (cursor_.ReadStartTag(element)) ReadPropertiesOf(element);
      }
      cursor_.Seek(position);
    }
    properties_.resize(slot_count_);
    for (size_t i = 0; i < slot_count_; ++i)
      properties_[i] = {(*slots_)[i].name, (*slots_)[i].cell.value()};
    builder_.Add(parent, *class_name, properties_);
    return has_child;
  }

  bool NextItem(const OpenItem& parent, XmlElement& child) {
    while (cursor_.NextChild(parent.element, child)) {
      if (child.tag == "Item") return true;
      if (child.tag != "External") late_[parent.id].push_back(child);
      cursor_.ReadMarkup(child);
    }
    return false;
  }

  // `element` is a child of an item, but no item.
  void ReadPropertiesOf(const XmlElement& element) {
    if (element.tag == "External") {
      cursor_.ReadMarkup(element);
    } else if (element.tag != "Properties") {
      KeepAsProperty(element);
    } else if (!element.self_closing) {
      while (ReadProperty(element)) {
      }
    }
  }

  Slot& NextSlot() {
    return slot_count_ < slots_->size() ? (*slots_)[slot_count_] : slots_->emplace_back();
  }

  // Returns false after the end tag of `properties`.
  bool ReadProperty(const XmlElement& properties) {
    Slot& slot = NextSlot();
    const std::string_view rest = cursor_.rest();
    if (!slot.markup.empty() && rest.starts_with(slot.markup)) {
      cursor_.Seek(rest.data() + slot.markup.size());
      ++slot_count_;
      return cursor_.status().ok();
    }
    const uint64_t warning_count = cursor_.warning_count();
    XmlElement element = slot.element;
    if (!slot.markup.empty() && rest.starts_with(slot.start_tag)) {
      const ptrdiff_t shift = rest.data() - slot.start_tag.data();
      element.tag = {element.tag.data() + shift, element.tag.size()};
      cursor_.Seek(rest.data() + slot.start_tag.size());
    } else {
      if (!cursor_.NextChild(properties, element)) return false;
      const auto name = cursor_.Attribute(element, "name");
      if (!name) {
        KeepAsProperty(element);
        return true;
      }
      slot.name = *name;
      slot.tag_type = TypeOfXmlTag(element.tag);
    }
    slot.element = element;
    slot.start_tag = {rest.data(), cursor_.position()};
    if (ReadXmlValue(element, slot.tag_type, cursor_, links_, document_.arena, slot.cell))
      ++slot_count_;
    const bool reusable = cursor_.warning_count() == warning_count;
    slot.markup = {rest.data(), reusable ? cursor_.position() : rest.data()};
    return cursor_.status().ok();
  }

  // An element with no property name gets one that Studio cannot give: "<1>", "<2>"...
  void KeepAsProperty(const XmlElement& element) {
    Slot& slot = NextSlot();
    ++slot_count_;
    slot = {.name = document_.arena.Copy(Concat("<", ++nameless_count_, ">"))};
    slot.cell.type = Type::kUnknownXml;
    new (slot.cell.bytes.data()) UnknownXml{kWholeElementTag, cursor_.ReadWhole(element)};
    cursor_.Warn(element.start(),
                 Concat("<", Excerpt(element.tag), "> is not known here; it is compared as text"));
  }

  const std::string_view text_;
  const ReadOptions& options_;
  const LateElements& known_late_;
  LateElements late_;
  DocumentBuilder builder_;
  Document& document_;
  XmlCursor cursor_;
  XmlLinks links_;
  std::vector<OpenItem> open_;
  HashMap<std::string_view, size_t> metadata_indices_;
  HashMap<std::string_view, std::vector<Slot>> slots_by_class_;
  size_t next_report_ = 0;

  // Of the item that is being read.
  std::vector<Slot>* slots_ = nullptr;
  size_t slot_count_ = 0;
  uint32_t nameless_count_ = 0;
  std::vector<NamedValue> properties_;
};

}  // namespace

absl::StatusOr<Document> DecodeXml(std::string_view text, const ReadOptions& options) {
  const Hindsight none;
  XmlReader reader(text, options, none);
  absl::StatusOr<Document> document = reader.Read();
  if (!document.ok()) return document;
  Hindsight known = reader.hindsight();
  if (known.late_elements.empty() && known.lost_keys.empty()) return document;
  XmlReader second_reader(text, options, known);
  absl::StatusOr<Document> second = second_reader.Read();
  if (!second.ok()) return second;
  // Only now have the late elements been read, and they may use lost keys too.
  const XmlLinks::Keys more_keys = second_reader.hindsight().lost_keys;
  if (more_keys.empty()) return second;
  known.lost_keys.insert(more_keys.begin(), more_keys.end());
  return XmlReader(text, options, known).Read();
}

}  // namespace gd::inline codec
