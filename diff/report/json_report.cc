#include "diff/report/json_report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/report/change_facts.h"
#include "diff/report/json_string.h"
#include "diff/report/locator.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"
#include "golden/text/spelling.h"
#include "golden/view/view.h"

namespace gd {
namespace {

constexpr size_t kChangesPerReport = 4096;

std::string_view BoolText(bool value) { return value ? "true" : "false"; }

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

std::string_view StateName(const FileDiff& file) {
  switch (file.state) {
    case FileDiff::State::kAdded:
      return "added";
    case FileDiff::State::kRemoved:
      return "removed";
    case FileDiff::State::kUnreadable:
      return "unreadable";
    case FileDiff::State::kCompared:
      break;
  }
  return file.equal() ? "equal" : file.old_name.empty() ? "changed" : "renamed";
}

// Writes paths as arrays, keeping the part that one shares with the one before.
class PathWriter {
 public:
  explicit PathWriter(const View& view) : view_(view) {}

  void Write(std::string& text, InstanceId id) {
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
      if (!names_.empty()) names_ += ", ";
      AppendJsonString(names_, view_.name(step.id));
    }
    Append(text, "[", names_, "]");
  }

 private:
  struct Step {
    InstanceId id;
    size_t offset;  // In `names_`.
  };

  const View& view_;
  std::vector<Step> steps_;
  std::string names_;
};

class ChangeWriter {
 public:
  ChangeWriter(const Diff& diff, const ReportOptions& options, std::string& text)
      : diff_(diff),
        options_(options),
        text_(text),
        old_paths_(*diff.old_view),
        new_paths_(*diff.new_view),
        old_locator_(*diff.old_view),
        new_locator_(*diff.new_view) {}

  // The fields "equal", "hidden" and "changes".
  absl::Status WriteAll() {
    Append(text_, R"("equal": )", BoolText(diff_.equal()), R"(, "hidden": )", diff_.hidden_count,
           R"(, "changes": [)");
    for (size_t index = 0; index < diff_.changes.size(); ++index) {
      if (index % kChangesPerReport == 0) {
        GD_RETURN_IF_ERROR(options_.execution.Report("reporting", index, diff_.changes.size()));
      }
      text_ += index == 0 ? "\n  " : ",\n  ";
      GD_RETURN_IF_ERROR(Write(diff_.changes[index]));
    }
    text_ += diff_.equal() ? "]" : "\n]";
    return absl::OkStatus();
  }

 private:
  absl::Status Write(const Change& change) {
    Append(text_, R"({"op": ")", OperationName(change.operation), R"(", "class": )");
    AppendJsonString(text_,
                     IsAboutFile(change) ? "" : ViewOf(diff_, change).class_name(IdOf(change)));
    if (IsAboutFile(change)) text_ += R"(, "old_path": [], "path": [])";
    if (change.old_id != kNoInstance) {
      text_ += R"(, "old_path": )";
      old_paths_.Write(text_, change.old_id);
      Append(text_, R"(, "old_instance": )", change.old_id);
    }
    if (change.new_id != kNoInstance) {
      text_ += R"(, "path": )";
      new_paths_.Write(text_, change.new_id);
      Append(text_, R"(, "instance": )", change.new_id);
    }
    if (change.operation == Operation::kAdd || change.operation == Operation::kRemove) {
      Append(text_, R"(, "descendants": )", change.descendant_count);
    }
    if (change.copy_of != kNoInstance) {
      text_ += R"(, "copy_of": )";
      old_paths_.Write(text_, change.copy_of);
      Append(text_, R"(, "copy_of_instance": )", change.copy_of);
    }
    if (change.operation == Operation::kSet) GD_RETURN_IF_ERROR(WriteSet(change));
    text_ += '}';
    return absl::OkStatus();
  }

  absl::Status WriteSet(const Change& change) {
    text_ += R"(, "property": )";
    AppendJsonString(text_, change.property);
    const bool by_line = values_.ChangesLines(change);
    if (!by_line || change.property != "Source") {
      WriteValue("old", old_locator_, OldProperty(change));
      WriteValue("new", new_locator_, NewProperty(change));
    }
    if (!by_line) return absl::OkStatus();
    if (values_.ChangesOnlyLineEndings(change)) text_ += R"(, "line_endings_only": true)";
    GD_ASSIGN_OR_RETURN(const LineDiff lines,
                        DiffLines(BytesOrEmpty(change.old_value), BytesOrEmpty(change.new_value),
                                  options_.execution));
    Append(text_, R"(, "lines_added": )", AddedCount(lines.edits), R"(, "lines_removed": )",
           RemovedCount(lines.edits), R"(, "hunks": [)");
    for (const Hunk& hunk : MakeHunks(lines, options_.context_line_count)) WriteHunk(lines, hunk);
    text_ += ']';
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
    Append(text_, ", \"", side, "\": ");
    AppendJsonString(text_, scratch_);
    if (Holds(property.value, Type::kRef) && property.value.as<InstanceId>() != kNoInstance) {
      Append(text_, ", \"", side, "_target\": ", property.value.as<InstanceId>());
    }
  }

  void Separate() {
    if (text_.back() != '[') text_ += ", ";
  }

  void WriteHunk(const LineDiff& lines, const Hunk& hunk) {
    const Edit& range = hunk.range;
    Separate();
    Append(text_, R"({"old_start": )", range.old_begin + 1, R"(, "old_count": )",
           range.removed_count(), R"(, "new_start": )", range.new_begin + 1, R"(, "new_count": )",
           range.added_count(), R"(, "lines": [)");
    uint32_t x = range.old_begin;
    for (const Edit& edit : hunk.edits) {
      WriteLines(" ", lines.old_lines, x, edit.old_begin);
      WriteLines("-", lines.old_lines, edit.old_begin, edit.old_end);
      WriteLines("+", lines.new_lines, edit.new_begin, edit.new_end);
      x = edit.old_end;
    }
    WriteLines(" ", lines.old_lines, x, range.old_end);
    text_ += "]}";
  }

  void WriteLines(std::string_view sign, const Lines& lines, uint32_t begin, uint32_t end) {
    for (uint32_t number = begin; number < end; ++number) {
      Separate();
      AppendJsonString(text_, Concat(sign, lines[number]));
    }
  }

  const Diff& diff_;
  const ReportOptions& options_;
  std::string& text_;
  PathWriter old_paths_, new_paths_;
  Locator old_locator_, new_locator_;
  ValueInspector values_;
  HashMap<size_t, std::string> long_string_texts_;  // By hash.
  std::string scratch_;
};

}  // namespace

absl::StatusOr<std::string> JsonReport(const Diff& diff, const ReportOptions& options) {
  std::string text = R"({"version": 1, )";
  GD_RETURN_IF_ERROR(ChangeWriter(diff, options, text).WriteAll());
  text += "}\n";
  return text;
}

absl::StatusOr<std::string> JsonReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  uint64_t hidden_count = 0;
  for (const FileDiff& file : files) hidden_count += file.diff ? file.diff->hidden_count : 0;
  std::string text =
      Concat(R"({"version": 1, "equal": )", BoolText(std::ranges::all_of(files, &FileDiff::equal)),
             R"(, "hidden": )", hidden_count, R"(, "files": [)");
  for (const FileDiff& file : files) {
    Append(text, &file == files.data() ? "\n" : ",\n", R"({"name": )");
    AppendJsonString(text, file.name);
    if (!file.old_name.empty()) {
      text += R"(, "old_name": )";
      AppendJsonString(text, file.old_name);
    }
    Append(text, R"(, "state": ")", StateName(file), R"(", )");
    if (file.state == FileDiff::State::kUnreadable) {
      text += R"("error": )";
      AppendJsonString(text, file.error);
      text += ", ";
    }
    if (file.diff != nullptr) {
      GD_RETURN_IF_ERROR(ChangeWriter(*file.diff, options, text).WriteAll());
    } else {
      Append(text, R"("equal": )", BoolText(file.state == FileDiff::State::kCompared),
             R"(, "hidden": 0, "changes": [])");
    }
    text += '}';
  }
  text += files.empty() ? "]}\n" : "\n]}\n";
  return text;
}

}  // namespace gd
