#include "lib/suite/check_file.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/os/folders.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/merge/unsettled.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"
#include "golden/load/load.h"
#include "golden/path/quoting.h"
#include "golden/text/comments.h"
#include "golden/text/first_line.h"
#include "golden/text/lines.h"
#include "golden/text/model_json.h"
#include "golden/text/writer.h"
#include "lib/suite/json_golden.h"
#include "lib/suite/shell.h"
#include "lib/suite/text_file.h"
#include "lib/suite/units.h"

namespace gd::inline lib {
namespace {

// A golden with nothing but comments is one that a user has begun, for `update` to fill.
bool HasOnlyComments(std::string_view text) {
  for (LineReader lines(text); lines.Next();) {
    if (IsFirstLine(lines.line()) || (!lines.is_comment() && !lines.line().empty())) return false;
  }
  return true;
}

// Before each step, `kind_` is set to the kind of failure to report if that step fails.
class FileCheck {
 public:
  FileCheck(const TestFile& file, const SuiteSettings& settings, const Execution& execution)
      : file_(file),
        golden_path_(GoldenPathOf(file.path)),
        settings_(settings),
        execution_(execution),
        checked_{.result = {.file = file.path}} {}

  CheckedFile Run() && {
    if (const absl::Status status = Check(); !status.ok()) {
      checked_.result = Failed(file_.path, kind_, ToStd(status.message()));
      checked_.new_golden.reset();
    }
    const std::vector<std::string> errors =
        actual_ ? CheckUnits(*actual_, units_) : std::vector<std::string>();
    for (size_t i = 0; i < units_.size(); ++i) {
      TestResult result = !actual_            ? Skipped(file_.path, "there is no model to look in")
                          : errors[i].empty() ? TestResult{.file = file_.path}
                                              : Failed(file_.path, failure::kUnit,
                                                       Concat(file_.path, ": ", errors[i]));
      result.unit = std::move(units_[i].path);
      checked_.units.push_back(std::move(result));
    }
    return std::move(checked_);
  }

 private:
  absl::Status Check() {
    GD_RETURN_IF_ERROR(file_.error);
    if (!file_.has_input) {
      checked_.result =
          Failed(golden_path_, failure::kOrphanGolden, Concat(golden_path_, " has no input file."));
      checked_.result.remedy = "goldendiff update --prune " + ShellWord(AsOperand(golden_path_));
      return absl::OkStatus();
    }
    GD_RETURN_IF_ERROR(ReadGoldenSide());
    if (!header_.structure.empty() && header_.structure != "model") {
      checked_.result = Skipped(file_.path, Concat("its golden is of the structure ",
                                                   Quoted(header_.structure), ", not \"model\""));
      return absl::OkStatus();
    }
    // Another decoder may well read a file that we cannot, and then there are just no directives.
    absl::StatusOr<TextFile> input = ReadTextFile(file_.path, settings_.limits.max_bytes);
    const absl::Status was_read = input.status();
    if (input.ok()) input_ = *std::move(input);
    kind_ = failure::kDirective;
    const std::vector<Document::Comment> leading = LeadingComments(input_.text);
    GD_ASSIGN_OR_RETURN(
        units_,
        ParseUnits(std::array<Directives, 2>{{{file_.path, leading}, {golden_path_, comments_}}}));
    kind_ = failure::kUnreadable;
    if (settings_.exec.empty()) {
      GD_RETURN_IF_ERROR(was_read);
      GD_ASSIGN_OR_RETURN(actual_, Load(input_.text, file_.path));
    } else {
      GD_RETURN_IF_ERROR(InFile(RunCommand(), file_.path));
    }
    if (actual_ && HoldsConflicts(*actual_)) {
      kind_ = failure::kConflicts;
      return InFile(absl::FailedPreconditionError(ToAbsl(kUnsettledMessage)), file_.path);
    }
    const bool wants_json =
        HasOnlyComments(golden_.text) ? file_.has_config || !actual_ : LooksLikeJson(golden_.text);
    return wants_json ? CompareJson() : CompareTrees();
  }

  absl::Status ReadGoldenSide() {
    if (file_.has_golden) {
      GD_ASSIGN_OR_RETURN(golden_, ReadTextFileOrEmpty(golden_path_, settings_.limits.max_bytes));
      comments_ = AllComments(golden_.text);
    }
    if (file_.has_config) {
      const std::string path = ConfigPathOf(file_.path);
      GD_ASSIGN_OR_RETURN(const TextFile config, ReadTextFile(path, settings_.limits.max_bytes));
      const absl::StatusOr<JsonHeader> header = ParseJsonHeader(config.text);
      GD_RETURN_IF_ERROR(InFile(header.status(), path));
      header_ = *header;
    } else if (LooksLikeJson(golden_.text)) {
      header_.structure = ParseJsonHeader(golden_.text).value_or(JsonHeader()).structure;
    }
    return absl::OkStatus();
  }

  // The Document views `bytes`.
  absl::StatusOr<std::shared_ptr<const Document>> Load(std::string_view bytes,
                                                       std::string_view name) const {
    return LoadDocumentFromBytes(bytes, nullptr, name, {settings_.limits, execution_});
  }

  // Leaves `actual_` null if the command prints JSON.
  absl::Status RunCommand() {
    kind_ = failure::kExec;
    GD_ASSIGN_OR_RETURN(output_, RunExec(settings_, file_.path, execution_));
    if (output_.empty()) {
      return absl::UnknownError("the command printed nothing, where a model or a golden is due");
    }
    if (!LooksLikeJson(output_)) {
      GD_ASSIGN_OR_RETURN(actual_, Load(output_, "the command's output"));
    }
    return absl::OkStatus();
  }

  absl::Status CompareJson() {
    std::string json = actual_ ? "" : output_;
    if (actual_) {
      const auto append = [&](std::string_view piece) {
        json.append(piece);
        return absl::OkStatus();
      };
      const std::string_view format =
          header_.format.empty() ? ModelJsonFormat(*actual_, file_.path) : header_.format;
      GD_RETURN_IF_ERROR(InFile(WriteModelJson(*actual_, format, append), file_.path));
    }
    if (json == golden_.text) return absl::OkStatus();
    const absl::StatusOr<std::string> new_text = NormalizeJson(json);
    GD_RETURN_IF_ERROR(InFile(WithPrefix(new_text.status(), "the command's output"), file_.path));
    if (HasOnlyComments(golden_.text)) return OfferMissing(std::move(json));
    const absl::StatusOr<std::string> old_text = NormalizeJson(golden_.text);
    if (!old_text.ok()) return OfferDamaged(InFile(old_text.status(), golden_path_), json);
    if (*old_text == *new_text) return absl::OkStatus();
    GD_ASSIGN_OR_RETURN(const std::string changes, DescribeJsonChanges(*old_text, *new_text));
    return OfferChanged(changes, std::move(json));
  }

  // The golden's options, with those that the user adds. Notes in `flags_` what was added.
  absl::StatusOr<ViewOptions> ResolveOptions() {
    const auto line = std::ranges::find_if(comments_, IsFirstLine, &Document::Comment::text);
    ViewOptions stored;
    if (line != comments_.end()) {
      const absl::StatusOr<ViewOptions> parsed = ParseFirstLine(line->text);
      GD_RETURN_IF_ERROR(InFile(AtLine(parsed.status(), line->line), golden_path_));
      stored = *parsed;
    }
    ViewOptions options = settings_.view;
    if (options.raw && !stored.raw) flags_ += " --raw";
    if (options.ordered && !stored.ordered) flags_ += " --ordered";
    golden_lacks_option_ = !flags_.empty();
    for (const auto& [flag, list] : {std::pair(" --ignore ", &ViewOptions::ignore),
                                     std::pair(" --only ", &ViewOptions::only)}) {
      for (const std::string& rule : options.*list) {
        if (std::ranges::count(stored.*list, rule) == 0) Append(flags_, flag, ShellWord(rule));
      }
    }
    options.raw |= stored.raw;
    options.ordered |= stored.ordered;
    options.scriptable_only |= stored.scriptable_only;
    options.ignore.insert(options.ignore.end(), stored.ignore.begin(), stored.ignore.end());
    if (options.only.empty()) options.only = stored.only;
    absl::StatusOr<ViewOptions> resolved = ResolveViewOptions(options, {actual_.get()});
    GD_RETURN_IF_ERROR(InFile(resolved.status(), file_.path));
    return resolved;
  }

  absl::Status CompareTrees() {
    if (!actual_) {
      return InFile(absl::UnknownError("the command printed JSON, but the golden is not JSON"),
                    file_.path);
    }
    kind_ = failure::kUnreadable;
    GD_ASSIGN_OR_RETURN(const ViewOptions options, ResolveOptions());
    const auto new_view = View::Create(actual_, options, execution_);
    GD_RETURN_IF_ERROR(InFile(new_view.status(), file_.path));
    if ((*new_view)->scope_is_empty()) {
      // A pattern that matches nothing is probably mistyped, and would make the test pass for ever.
      checked_.result = Skipped(file_.path, "no pattern of --only matches in it");
    }
    GD_ASSIGN_OR_RETURN(std::string text, GoldenText(**new_view, execution_));
    if (text != golden_.text) text = CarryComments(golden_.text, text);
    // Writing a golden costs less than reading one and comparing trees.
    if (text == golden_.text) return absl::OkStatus();
    if (HasOnlyComments(golden_.text)) return OfferMissing(std::move(text));

    const auto stored = Load(golden_.text, golden_path_);
    if (!stored.ok()) return OfferDamaged(stored.status(), text);
    if ((*stored)->encoding != Encoding::kGolden) {
      return OfferDamaged(
          InFile(absl::DataLossError("this is a model, not a golden"), golden_path_), text);
    }
    if (golden_lacks_option_) {
      return OfferChanged(Concat("it was written without", Printable(flags_)), std::move(text));
    }
    GD_ASSIGN_OR_RETURN(auto old_view, View::Create(*stored, options, execution_));
    GD_ASSIGN_OR_RETURN(const Diff diff, DiffViews(std::move(old_view), *new_view,
                                                   {settings_.tolerance, execution_}));
    if (diff.equal()) return absl::OkStatus();
    ReportOptions report = settings_.report;
    report.format = ReportFormat::kText;
    report.execution = execution_;
    GD_ASSIGN_OR_RETURN(const std::string changes, MakeReport(diff, report));
    return OfferChanged(changes, std::move(text));
  }

  // Fails the file in a way that `new_golden` would mend.
  absl::Status Offer(std::string_view kind, std::string_view message, std::string new_golden) {
    std::error_code ignored;
    if (kind != failure::kDiff && std::filesystem::is_symlink(ToPath(golden_path_), ignored)) {
      // An update would write through the link, to a file that may be anything.
      return InFile(absl::FailedPreconditionError("this is a link, but not to a golden"),
                    golden_path_);
    }
    checked_.result = Failed(file_.path, kind, message);
    checked_.result.remedy =
        Concat("goldendiff update", flags_, settings_.exec.empty() ? "" : " --exec ",
               settings_.exec.empty() ? "" : ShellWord(settings_.exec), " ",
               ShellWord(AsOperand(file_.path)));
    checked_.new_golden = std::move(new_golden);
    return absl::OkStatus();
  }

  absl::Status OfferMissing(std::string new_golden) {
    return Offer(failure::kMissingGolden, Concat(file_.path, " has no golden."),
                 std::move(new_golden));
  }

  // A golden that is only past a limit, or newer than we are, must not be replaced.
  absl::Status OfferDamaged(const absl::Status& error, const std::string& new_golden) {
    if (!absl::IsDataLoss(error) && !absl::IsInvalidArgument(error)) return error;
    if (const absl::Status indented = CheckNoIndentedDirective(golden_.text); !indented.ok()) {
      kind_ = failure::kDirective;
      return InFile(indented, golden_path_);
    }
    return Offer(failure::kUnreadable, ToStd(error.message()), new_golden);
  }

  // `changes` is printable already, and may have colours.
  absl::Status OfferChanged(std::string_view changes, std::string new_golden) {
    GD_RETURN_IF_ERROR(Offer(failure::kDiff, Concat(file_.path, " differs from its golden:"),
                             std::move(new_golden)));
    const std::string lines = Concat("\n", absl::StripTrailingAsciiWhitespace(ToAbsl(changes)));
    checked_.result.message += absl::StrReplaceAll(lines, {{"\n\n", "\n\n  "}, {"\n", "\n  "}});
    return absl::OkStatus();
  }

  const TestFile& file_;
  const std::string golden_path_;
  const SuiteSettings& settings_;
  const Execution& execution_;
  CheckedFile checked_;
  std::string_view kind_ = failure::kUnreadable;

  TextFile golden_, input_;
  std::vector<Document::Comment> comments_;  // The golden's.
  JsonHeader header_;
  std::vector<Unit> units_;
  std::string output_;
  std::shared_ptr<const Document> actual_;  // The input, or what the command made of it.
  std::string flags_;
  bool golden_lacks_option_ = false;
};

}  // namespace

CheckedFile CheckFile(const TestFile& file, const SuiteSettings& settings,
                      const Execution& execution) {
  return FileCheck(file, settings, execution).Run();
}

}  // namespace gd::inline lib
