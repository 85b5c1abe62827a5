#include "diff/report/html/instance_details.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/arena.h"
#include "base/format.h"
#include "base/hash_table.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/blob/blob_diff.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/blob_phrases.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/value_phrases.h"
#include "diff/report/entries/wording.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/text_details.h"
#include "diff/script/diff.h"
#include "diff/sequence/words.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr size_t kBudgetSize = 8 << 20;
constexpr size_t kNodesPerReport = 1024;

// An array of [time, "#rrggbb"] stops, empty for a value that is no colour.
void WriteColorStops(JsonWriter& json, Value value) {
  const auto add = [&](float time, const Color3& color) {
    const auto unit = [](float number) { return number > 0 ? std::min(number, 1.0f) : 0.0f; };
    const auto byte = [&](float channel) { return std::lround(unit(channel) * 255); };
    json.BeginArray().Number(unit(time));
    json.String(Formatted("#%02x%02x%02x", byte(color.r), byte(color.g), byte(color.b))).EndArray();
  };
  json.BeginArray();
  if (Holds(value, Type::kColor3)) {
    add(0, value.as<Color3>());
  } else if (Holds(value, Type::kColor3uint8)) {
    add(0, ToColor3(value.as<Color3uint8>()));
  } else if (Holds(value, Type::kBrickColor)) {
    if (const auto brick = FindBrickColor(value.as<uint32_t>())) add(0, ToColor3(brick->color));
  } else if (Holds(value, Type::kColorSequence)) {
    for (const ColorKeypoint& point : value.as<ColorSequence>()) add(point.time, point.color);
  }
  json.EndArray();
}

Phrase WithChangedWords(std::string_view text, std::span<const ByteRange> words) {
  Phrase phrase;
  size_t offset = 0;
  for (const auto& [begin, end] : words) {
    phrase.Add(std::string(text.substr(offset, begin - offset)));
    phrase.Add(std::string(text.substr(begin, end - begin)), PieceRole::kChangedWord);
    offset = end;
  }
  return phrase.Add(std::string(text.substr(offset)));
}

// Returns the array, and opens a new one in its place.
std::string TakeArray(JsonWriter& array) {
  return std::exchange(array, OpenArray()).EndArray().Finish();
}

// Collects the details of one node at a time.
class DetailsWriter {
 public:
  DetailsWriter(JsonWriter& json, const Diff& diff, const ReportOptions& options, JsonPool& pool)
      : json_(json),
        start_size_(json.text().size()),
        options_(options),
        pool_(pool),
        old_(*diff.old_view),
        new_(*diff.new_view),
        blobs_(diff) {}

  bool has_room() const {
    return options_.verbose || pool_.size() + json_.text().size() - start_size_ < kBudgetSize;
  }

  absl::Status AddChange(const Change& change) {
    switch (change.operation) {
      case Operation::kAdd:
      case Operation::kRemove:
        break;
      case Operation::kMove:
        AddRow("Parent", ParentText(old_, change.old_id), ParentText(new_, change.new_id));
        break;
      case Operation::kRename:
        AddRow("Name", WithVisibleSpaces(NameText(old_.view().name(change.old_id))),
               WithVisibleSpaces(NameText(new_.view().name(change.new_id))));
        break;
      case Operation::kReorder:
        AddRow("Order", Concat("child ", old_.SiblingNumber(change.old_id)),
               Concat("child ", new_.SiblingNumber(change.new_id)));
        break;
      case Operation::kSet:
        changed_.insert(change.property);
        if (facts_.ChangesLines(change)) return AddTextDiff(change);
        return AddSet(change);
    }
    return absl::OkStatus();
  }

  // Adds the properties that no change has named, and ends the node.
  void FinishNode(NodeId id, const MergedTree::Node& node) {
    const bool is_whole = has_room();
    if (is_whole && node.new_id != kNoInstance) {
      AddContent(new_, node.new_id, "new");
    } else if (is_whole && node.old_id != kNoInstance) {
      AddContent(old_, node.old_id, "old");
    }
    json_.Key(Concat(id)).BeginObject();
    json_.Key("changed").Raw(TakeArray(rows_)).Key("texts").Raw(TakeArray(texts_));
    if (is_whole) json_.Key("content").Raw(TakeArray(content_));
    json_.EndObject();
    changed_.clear();
  }

 private:
  static std::string ParentText(Locator& locator, InstanceId id) {
    const InstanceId parent = locator.view().tree().parent(id);
    std::string text = parent == kNoInstance ? "(top level)" : "";
    if (parent != kNoInstance) locator.AppendTarget(text, parent);
    return text;
  }

  uint32_t InternValue(const Phrase& phrase, Value value) {
    JsonWriter json = OpenArray();
    WriteColorStops(WritePhrase(json, phrase), value);
    return pool_.Intern(json.EndArray().Finish());
  }

  void AddRow(std::string_view label, const std::string& old_text, const std::string& new_text,
              Value old_value = {}, Value new_value = {}, std::span<const Phrase> notes = {}) {
    const ChangedWords words = DiffWords(old_text, new_text);
    const uint32_t label_index = pool_.InternText(label);
    const uint32_t old_index = InternValue(WithChangedWords(old_text, words.removed), old_value);
    const uint32_t new_index = InternValue(WithChangedWords(new_text, words.added), new_value);
    rows_.BeginArray().Number(label_index).Number(old_index).Number(new_index);
    for (const Phrase& note : notes) rows_.String(note.Text());
    rows_.EndArray();
  }

  absl::Status AddSet(const Change& change) {
    const std::string old_text = FriendlyValue(old_, OldProperty(change), /*verbose=*/true);
    const std::string new_text = FriendlyValue(new_, NewProperty(change), /*verbose=*/true);
    std::vector<Phrase> notes;
    if (const BlobChange* const inside = blobs_.Of(change)) {
      GD_ASSIGN_OR_RETURN(BlobPhrases phrases, DescribeBlob(*inside, options_));
      notes = std::move(phrases.notes);
      notes.insert(notes.begin(), phrases.heading);
    } else if (old_text == new_text) {
      notes.push_back(SetPhrase(old_, new_, change, /*verbose=*/true));
    }
    AddRow(change.is_about_file() ? std::string(change.property) : PropertyText(change.property),
           old_text, new_text, change.old_value, change.new_value, notes);
    return absl::OkStatus();
  }

  absl::Status AddTextDiff(const Change& change) {
    GD_ASSIGN_OR_RETURN(const uint32_t text, InternTextChange(change, has_room(), options_, pool_));
    texts_.Number(text);
    return absl::OkStatus();
  }

  void AddContent(Locator& locator, InstanceId id, std::string_view side) {
    locator.view().Properties(id, scratch_, properties_);
    for (const Property& property : properties_) {
      if (changed_.contains(property.name)) continue;
      if (IsMultilineText(property.name, property.value)) {
        texts_.Number(InternWholeText(property.name, property.value.bytes(), side, pool_));
        continue;
      }
      const Phrase text(FriendlyValue(locator, property, options_.verbose));
      const uint32_t label_index = pool_.InternText(PropertyText(property.name));
      content_.BeginArray().Number(label_index).Number(InternValue(text, property.value));
      content_.EndArray();
    }
  }

  JsonWriter& json_;
  size_t start_size_;
  const ReportOptions& options_;
  JsonPool& pool_;
  Locator old_, new_;
  BlobDiffer blobs_;
  ValueInspector facts_;
  Arena scratch_;
  std::vector<Property> properties_;
  // Of the current node.
  HashSet<std::string_view> changed_;
  JsonWriter rows_ = OpenArray(), texts_ = OpenArray(), content_ = OpenArray();
};

}  // namespace

absl::Status WriteDetails(JsonWriter& json, const Diff& diff, const MergedTree& merged,
                          const ReportOptions& options, JsonPool& pool) {
  DetailsWriter writer(json.BeginObject(), diff, options, pool);
  std::vector<bool> is_written(merged.nodes.size());
  const size_t change_count = diff.changes.size();
  for (size_t index = 0; index < change_count; ++index) {
    if (index % kNodesPerReport == 0) {
      GD_RETURN_IF_ERROR(options.execution.Report("reporting", index, change_count));
    }
    GD_RETURN_IF_ERROR(writer.AddChange(diff.changes[index]));
    const NodeId node = merged.node_of_change[index];
    if (index + 1 < change_count && merged.node_of_change[index + 1] == node) continue;
    writer.FinishNode(node, merged.nodes[node]);
    is_written[node] = true;
  }
  // The descendants of what was added or removed get the room that is left, scripts first.
  for (const bool scripts : {true, false}) {
    for (NodeId id = 0; id < merged.nodes.size() && writer.has_room(); ++id) {
      if (id % kNodesPerReport == 0) {
        GD_RETURN_IF_ERROR(options.execution.Report("reporting", id, merged.nodes.size()));
      }
      const MergedTree::Node& node = merged.nodes[id];
      if (node.mark != NodeMark::kNone && !is_written[id] && IsScript(node.class_name) == scripts) {
        writer.FinishNode(id, node);
      }
    }
  }
  json.EndObject();
  return absl::OkStatus();
}

}  // namespace gd::inline diff
