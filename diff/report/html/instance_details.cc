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
#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/format.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/report/change_facts.h"
#include "diff/report/entry.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/hunk_lines.h"
#include "diff/report/json_string.h"
#include "diff/report/locator.h"
#include "diff/report/report.h"
#include "diff/report/value_phrases.h"
#include "diff/report/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/words.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"
#include "golden/view/view.h"

namespace gd {
namespace {

constexpr size_t kBudgetSize = 8 << 20;
constexpr uint32_t kAllLines = 1 << 28;
constexpr size_t kNodesPerReport = 1024;

// A JSON array of [time, "#rrggbb"] stops, empty for a value that is no colour.
std::string ColorStops(Value value) {
  JsonArray stops;
  const auto add = [&](float time, const Color3& color) {
    const auto unit = [](float number) { return number > 0 ? std::min(number, 1.0f) : 0.0f; };
    const auto byte = [&](float channel) { return std::lround(unit(channel) * 255); };
    stops.Add(Formatted(R"([%g,"#%02x%02x%02x"])", unit(time), byte(color.r), byte(color.g),
                        byte(color.b)));
  };
  if (Holds(value, Type::kColor3)) {
    add(0, value.as<Color3>());
  } else if (Holds(value, Type::kColor3uint8)) {
    add(0, ToColor3(value.as<Color3uint8>()));
  } else if (Holds(value, Type::kBrickColor)) {
    if (const auto brick = FindBrickColor(value.as<uint32_t>())) add(0, ToColor3(brick->color));
  } else if (Holds(value, Type::kColorSequence)) {
    for (const ColorKeypoint& point : value.as<ColorSequence>()) add(point.time, point.color);
  }
  return stops.Finish();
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

std::string LabelOf(std::string_view property) {
  std::string label;
  AppendPropertyName(label, property);
  return label;
}

// Collects the details of one node at a time.
class DetailsWriter {
 public:
  DetailsWriter(const Diff& diff, const ReportOptions& options, JsonPool& pool)
      : options_(options), pool_(pool), old_(*diff.old_view), new_(*diff.new_view) {}

  bool has_room() const { return options_.verbose || pool_.size() + json_.size() < kBudgetSize; }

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
        AddSet(change);
        break;
    }
    return absl::OkStatus();
  }

  // Adds the properties that no change has named, and ends the node.
  void FinishNode(NodeId id, const MergedTree::Node& node) {
    const bool is_whole = has_room();
    if (is_whole && node.new_id != kNoInstance) {
      AddContent(new_, node.new_id, node.mark == NodeMark::kAdded ? '+' : ' ');
    } else if (is_whole && node.old_id != kNoInstance) {
      AddContent(old_, node.old_id, '-');
    }
    Append(json_, json_.empty() ? "\"" : ",\"", id, R"(":{"changed":)",
           std::exchange(rows_, {}).Finish(), R"(,"texts":)", std::exchange(texts_, {}).Finish());
    if (is_whole) Append(json_, R"(,"content":)", std::exchange(content_, {}).Finish());
    json_ += '}';
    changed_.clear();
  }

  std::string Finish() const { return Concat("{", json_, "}"); }

 private:
  static std::string ParentText(Locator& locator, InstanceId id) {
    const InstanceId parent = locator.view().tree().parent(id);
    std::string text = parent == kNoInstance ? "(top level)" : "";
    if (parent != kNoInstance) locator.AppendTarget(text, parent);
    return text;
  }

  uint32_t InternValue(const Phrase& phrase, Value value) {
    return pool_.Intern(Concat("[", PhraseJson(phrase), ",", ColorStops(value), "]"));
  }

  void AddRow(std::string_view label, const std::string& old_text, const std::string& new_text,
              Value old_value = {}, Value new_value = {}, const Phrase& note = {}) {
    const ChangedWords words = DiffWords(old_text, new_text);
    const uint32_t label_index = pool_.InternText(label);
    const uint32_t old_index = InternValue(WithChangedWords(old_text, words.removed), old_value);
    const uint32_t new_index = InternValue(WithChangedWords(new_text, words.added), new_value);
    rows_.Add(Concat("[", label_index, ",", old_index, ",", new_index,
                     note.empty() ? "" : "," + PhraseJson(note), "]"));
  }

  void AddSet(const Change& change) {
    const std::string old_text = FriendlyValue(old_, OldProperty(change), /*verbose=*/true);
    const std::string new_text = FriendlyValue(new_, NewProperty(change), /*verbose=*/true);
    AddRow(IsAboutFile(change) ? std::string(change.property) : LabelOf(change.property), old_text,
           new_text, change.old_value, change.new_value,
           old_text == new_text ? SetPhrase(old_, new_, change, /*verbose=*/true) : Phrase());
  }

  void AddText(const std::string& label, const Phrase& heading, bool edited, JsonArray& lines) {
    texts_.Add(pool_.Intern(Concat(R"({"label":)", PrintableJson(label), R"(,"heading":)",
                                   PhraseJson(heading), R"(,"edited":)", edited ? "true" : "false",
                                   R"(,"lines":)", lines.Finish(), "}")));
  }

  static std::string LineJson(char sign, const Phrase& phrase) {
    std::string json = "[";
    AppendJsonString(json, std::string_view(&sign, 1));
    return Concat(json, ",", PhraseJson(phrase), "]");
  }

  absl::Status AddTextDiff(const Change& change) {
    ReportOptions uncut = options_;
    uncut.verbose = true;
    if (has_room()) uncut.context_line_count = kAllLines;
    const std::string label = LabelOf(change.property);
    std::vector<EntryLine> hunks;
    GD_RETURN_IF_ERROR(AppendHunkLines(label, BytesOrEmpty(change.old_value),
                                       BytesOrEmpty(change.new_value), uncut, hunks));
    JsonArray lines;
    uint32_t old_number = 0, new_number = 0;
    for (const EntryLine& line : hunks) {
      if (line.kind == EntryLine::Kind::kNote) lines.Add(LineJson('\\', line.phrase));
      if (line.old_number == 0 && line.new_number == 0) continue;
      const uint32_t skipped_count = line.old_number != 0 ? line.old_number - old_number - 1
                                                          : line.new_number - new_number - 1;
      if (skipped_count > 0) lines.Add(Concat(R"(["@",)", skipped_count, "]"));
      old_number += skipped_count + (line.old_number != 0 ? 1 : 0);
      new_number += skipped_count + (line.new_number != 0 ? 1 : 0);
      lines.Add(LineJson(line.old_number == 0   ? '+'
                         : line.new_number == 0 ? '-'
                                                : ' ',
                         line.phrase));
    }
    AddText(label, hunks.front().phrase, /*edited=*/true, lines);
    return absl::OkStatus();
  }

  void AddContent(Locator& locator, InstanceId id, char sign) {
    locator.view().Properties(id, scratch_, properties_);
    for (const Property& property : properties_) {
      if (changed_.contains(property.name)) continue;
      const std::string label = LabelOf(property.name);
      if (!IsMultilineText(property.name, property.value)) {
        const Phrase text(FriendlyValue(locator, property, options_.verbose));
        const uint32_t label_index = pool_.InternText(label);
        content_.Add(Concat("[", label_index, ",", InternValue(text, property.value), "]"));
        continue;
      }
      const Lines text(property.value.bytes());
      JsonArray lines;
      for (uint32_t number = 0; number < text.size(); ++number) {
        std::string_view line = text[number];
        if (line.ends_with('\n')) line.remove_suffix(1);
        lines.Add(LineJson(sign, Phrase(std::string(line))));
      }
      AddText(label, Phrase(Concat(label, ": ", Counted(text.size(), "line"))), /*edited=*/false,
              lines);
    }
  }

  const ReportOptions& options_;
  JsonPool& pool_;
  Locator old_, new_;
  ValueInspector facts_;
  Arena scratch_;
  std::vector<Property> properties_;
  std::string json_;
  // Of the current node.
  HashSet<std::string_view> changed_;
  JsonArray rows_, texts_, content_;
};

}  // namespace

absl::StatusOr<std::string> DetailsJson(const Diff& diff, const MergedTree& merged,
                                        const ReportOptions& options, JsonPool& pool) {
  DetailsWriter writer(diff, options, pool);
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
  return writer.Finish();
}

}  // namespace gd
