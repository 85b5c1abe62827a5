#include "diff/report/json_changes.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "base/hash_table.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/blob/blob_diff.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/json_blobs.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"
#include "golden/text/spelling.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr size_t kChangesPerReport = 4096;

std::string_view OperationName(Operation operation) {
  switch (operation) {
    case Operation::kAdd:
      return "add";
    case Operation::kRemove:
      return "remove";
    case Operation::kMove:
      return "move";
    case Operation::kRename:
      return "rename";
    case Operation::kReorder:
      return "reorder";
    case Operation::kSet:
      break;
  }
  return "set";
}

// Writes paths as arrays, keeping the part that one shares with the one before.
class PathWriter {
 public:
  explicit PathWriter(const View& view) : view_(view) {}

  void Write(JsonWriter& json, InstanceId id) {
    while (!steps_.empty() && !view_.tree().Contains(steps_.back().id, id)) {
      names_.resize(steps_.back().offset);
      steps_.pop_back();
    }
    const size_t shared_count = steps_.size();
    const InstanceId shared = steps_.empty() ? kNoInstance : steps_.back().id;
    for (; id != shared; id = view_.tree().parent(id)) steps_.push_back({id, 0});
    const std::span<Step> added = std::span(steps_).subspan(shared_count);
    std::ranges::reverse(added);
    for (Step& step : added) {
      step.offset = names_.size();
      if (names_.size() > 1) names_ += ", ";
      AppendJsonString(names_, view_.name(step.id));
    }
    json.Raw(names_ += ']');
    names_.pop_back();
  }

 private:
  struct Step {
    InstanceId id;
    size_t offset;  // In `names_`.
  };

  const View& view_;
  std::vector<Step> steps_;
  std::string names_ = "[";
};

class ChangeWriter {
 public:
  ChangeWriter(JsonWriter& json, const Diff& diff, const ReportOptions& options)
      : json_(json),
        diff_(diff),
        options_(options),
        old_paths_(*diff.old_view),
        new_paths_(*diff.new_view),
        old_locator_(*diff.old_view),
        new_locator_(*diff.new_view),
        blobs_(diff) {}

  absl::Status Write(const Change& change) {
    json_.BeginObject().Key("op").String(OperationName(change.operation)).Key("class");
    json_.String(change.is_about_file() ? "" : ViewOf(diff_, change).class_name(IdOf(change)));
    if (change.is_about_file()) json_.Key("old_path").Raw("[]").Key("path").Raw("[]");
    if (change.old_id != kNoInstance) {
      old_paths_.Write(json_.Key("old_path"), change.old_id);
      json_.Key("old_instance").Number(change.old_id);
    }
    if (change.new_id != kNoInstance) {
      new_paths_.Write(json_.Key("path"), change.new_id);
      json_.Key("instance").Number(change.new_id);
    }
    if (AddsOrRemoves(change)) json_.Key("descendants").Number(change.descendant_count);
    if (change.copy_of != kNoInstance) {
      old_paths_.Write(json_.Key("copy_of"), change.copy_of);
      json_.Key("copy_of_instance").Number(change.copy_of);
    }
    if (change.operation == Operation::kSet) GD_RETURN_IF_ERROR(WriteSet(change));
    json_.EndObject();
    return absl::OkStatus();
  }

 private:
  absl::Status WriteSet(const Change& change) {
    json_.Key("property").String(change.property);
    const bool by_line = values_.ChangesLines(change);
    if (!by_line || change.property != kSourceProperty) {
      WriteValue("old", old_locator_, OldProperty(change));
      WriteValue("new", new_locator_, NewProperty(change));
    }
    if (const BlobChange* const inside = blobs_.Of(change)) {
      json_.Key("blob").BeginObject();
      GD_RETURN_IF_ERROR(std::visit([&](const auto& each) { return WriteBlob(each); }, *inside));
      json_.EndObject();
    }
    if (!by_line) return absl::OkStatus();
    if (values_.ChangesOnlyLineEndings(change)) json_.Key("line_endings_only").Bool(true);
    GD_ASSIGN_OR_RETURN(const LineDiff lines,
                        DiffLines(BytesOrEmpty(change.old_value), BytesOrEmpty(change.new_value),
                                  options_.execution));
    json_.Key("lines_added").Number(AddedCount(lines.edits));
    json_.Key("lines_removed").Number(RemovedCount(lines.edits));
    if (!options_.hunks) return absl::OkStatus();
    json_.Key("hunks").BeginArray();
    for (const Hunk& hunk : MakeHunks(lines, options_.context_line_count)) WriteHunk(lines, hunk);
    json_.EndArray();
    return absl::OkStatus();
  }

  absl::Status WriteBlob(const auto& inside) {
    WriteBlobMembers(json_, inside);
    return absl::OkStatus();
  }

  // This goes one level deep, since the unions among source parts are unpacked already.
  absl::Status WriteBlob(const SourcePartsChange& parts) {
    json_.Key("kind").String("source-parts").Key("changes").BeginArray();
    ChangeWriter writer(json_, *parts.diff, options_);
    for (const Change& change : parts.diff->changes) GD_RETURN_IF_ERROR(writer.Write(change));
    json_.EndArray();
    return absl::OkStatus();
  }

  void WriteValue(std::string_view side, Locator& locator, const Property& property) {
    scratch_.clear();
    if (Holds(property.value, Type::kString) &&
        property.value.bytes().size() >= ValueInspector::kLongStringSize &&
        property.name != "Tags") {
      std::string& text = long_string_texts_[values_.Hash(locator.view(), property.value)];
      if (text.empty()) text = ValueText(locator.view().document(), property);
      scratch_ = text;
    } else if (property.value) {
      AppendValue(scratch_, property,
                  [&](std::string& text, InstanceId id) { locator.AppendTarget(text, id); });
    } else {
      scratch_ = "nil";
    }
    json_.Key(side).String(scratch_);
    if (Holds(property.value, Type::kRef) && property.value.as<InstanceId>() != kNoInstance) {
      json_.Key(Concat(side, "_target")).Number(property.value.as<InstanceId>());
    }
  }

  void WriteHunk(const LineDiff& lines, const Hunk& hunk) {
    const Edit& range = hunk.range;
    json_.BeginObject();
    json_.Key("old_start")
        .Number(range.old_begin + 1)
        .Key("old_count")
        .Number(range.removed_count());
    json_.Key("new_start").Number(range.new_begin + 1).Key("new_count").Number(range.added_count());
    json_.Key("lines").BeginArray();
    uint32_t x = range.old_begin;
    for (const Edit& edit : hunk.edits) {
      WriteLines(" ", lines.old_lines, x, edit.old_begin);
      WriteLines("-", lines.old_lines, edit.old_begin, edit.old_end);
      WriteLines("+", lines.new_lines, edit.new_begin, edit.new_end);
      x = edit.old_end;
    }
    WriteLines(" ", lines.old_lines, x, range.old_end);
    json_.EndArray().EndObject();
  }

  void WriteLines(std::string_view sign, const Lines& lines, uint32_t begin, uint32_t end) {
    for (uint32_t number = begin; number < end; ++number) json_.String(Concat(sign, lines[number]));
  }

  JsonWriter& json_;
  const Diff& diff_;
  const ReportOptions& options_;
  PathWriter old_paths_, new_paths_;
  Locator old_locator_, new_locator_;
  ValueInspector values_;
  BlobDiffer blobs_;
  HashMap<size_t, std::string> long_string_texts_;  // By hash.
  std::string scratch_;
};

}  // namespace

absl::Status WriteChangesJson(JsonWriter& json, const Diff& diff, const ReportOptions& options) {
  ChangeWriter writer(json, diff, options);
  json.BeginLines();
  for (size_t index = 0; index < diff.changes.size(); ++index) {
    if (index % kChangesPerReport == 0) {
      GD_RETURN_IF_ERROR(options.execution.Report("reporting", index, diff.changes.size()));
    }
    GD_RETURN_IF_ERROR(writer.Write(diff.changes[index]));
  }
  json.EndArray();
  return absl::OkStatus();
}

}  // namespace gd::inline diff
