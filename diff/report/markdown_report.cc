#include "diff/report/markdown_report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/risky_code.h"
#include "diff/report/entries/census.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/notices.h"
#include "diff/report/entries/outline.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/summary.h"
#include "diff/report/markdown_comment.h"
#include "diff/report/text_report.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "golden/path/quoting.h"
#include "golden/view/locator.h"

namespace gd::inline diff {
namespace {

using SectionRank = CommentSection::Rank;

// A code block does not wrap its lines, so a list starts a new one after this many bytes.
constexpr size_t kNoticeWidth = 60;

std::string WrappedNotice(const ReportEntry& notice) {
  std::string text = Concat(SignOf(notice.kind), " ", notice.subject.Text(), "\n    ");
  size_t width = 0;
  for (const Piece& piece : notice.action.pieces()) {
    const bool wraps = piece.role == PieceRole::kListBreak && width > kNoticeWidth;
    text += wraps ? ",\n    " : piece.text;
    width = wraps ? 0 : width + piece.text.size();
  }
  return text + "\n";
}

// Makes the sections of one file.
class SectionMaker {
 public:
  SectionMaker(const Diff& diff, std::string title_prefix, const ReportOptions& options,
               std::vector<CommentSection>& sections)
      : diff_(diff), prefix_(std::move(title_prefix)), options_(options), sections_(sections) {}

  absl::Status AddAll(std::string title) {
    const std::vector<ReportEntry> notices = NoticesOf(diff_, options_.verbose);
    if (!notices.empty()) {
      sections_.push_back({prefix_ + "What came in", "", SectionRank::kNotices});
      for (const ReportEntry& notice : notices) sections_.back().body += WrappedNotice(notice);
    }
    const size_t overview = sections_.size();
    sections_.push_back({std::move(title)});
    bool is_folded = false;
    GD_RETURN_IF_ERROR(VisitEntries(diff_, options_, notices.size(), [&](const ReportEntry& entry) {
      is_folded = is_folded || entry.is_folded;
      if (sections_[overview].body.size() > options_.markdown_size_limit) {
        ++sections_[overview].omitted_count;
        return;
      }
      AppendEntry(sections_[overview].body, entry, TextStyle::kPatch);
      for (const HunkSection& hunks : entry.sections) AddHunks(hunks);
    }));
    if (is_folded) Append(sections_[overview].body, "\n", kFoldRemark, "\n");
    if (options_.hunks && !options_.verbose) AddNewScripts();
    return absl::OkStatus();
  }

 private:
  void AddHunks(const HunkSection& hunks) {
    sections_.push_back(
        {Concat(HtmlCode(hunks.subject.Text()), " ", HtmlCode(hunks.heading.Text())), "",
         SectionRank::kHunks});
    AppendEntryLines(sections_.back().body, hunks.lines, TextStyle::kPatch);
  }

  // A text report only counts the lines of an added script, but a reviewer has to read them. An
  // exact copy brings no new code.
  void AddNewScripts() {
    std::vector<std::pair<InstanceId, std::string_view>> scripts;
    HashSet<std::string_view> seen = {""};
    for (const Change& change : diff_.changes) {
      if (change.operation != Operation::kAdd || change.copy_of != kNoInstance) continue;
      for (const auto& script : ScriptsOf(diff_, change)) {
        if (seen.insert(script.second).second) scripts.push_back(script);
      }
    }
    // A comment that is too long loses its last sections, and those must not hold a backdoor.
    std::ranges::stable_partition(
        scripts, [](const auto& script) { return !RiskyCodeIn(script.second).empty(); });
    Locator locator(*diff_.new_view);
    for (const auto& [id, source] : scripts) {
      const std::string subject = SubjectPhrase(locator, {&id, 1}, true).Text();
      sections_.push_back(
          {Concat(prefix_, HtmlCode(subject), ": added"), "", SectionRank::kAddedCode});
      const std::string text = WithUnixLineEndings(source);
      const Lines lines(text);
      for (uint32_t number = 0; number < lines.size(); ++number) {
        std::string_view line = lines[number];
        if (line.ends_with('\n')) line.remove_suffix(1);
        Append(sections_.back().body, "+", Printable(line), "\n");
      }
    }
  }

  const Diff& diff_;
  std::string prefix_;
  const ReportOptions& options_;
  std::vector<CommentSection>& sections_;
};

std::string SizesOf(const Diff& diff) {
  return absl::StrReplaceAll(CensusText(CensusOf(*diff.old_view), CensusOf(*diff.new_view)),
                             {{"->", "→"}});
}

}  // namespace

absl::StatusOr<std::string> MarkdownReport(const Diff& diff, const ReportOptions& options) {
  std::string summary = Concat("**", Summarize(diff), "**");
  std::vector<CommentSection> sections;
  if (!diff.equal()) {
    if (!options.is_narrowed) Append(summary, "\n\n", SizesOf(diff));
    GD_RETURN_IF_ERROR(SectionMaker(diff, "", options, sections).AddAll("Changes"));
  }
  return MarkdownComment(summary, sections, options.markdown_size_limit);
}

absl::StatusOr<std::string> MarkdownReport(std::span<const FileDiff> files,
                                           const ReportOptions& options) {
  std::vector<CommentSection> sections;
  for (const FileDiff& file : files) {
    if (!IsWorthListing(file)) continue;
    const std::string prefix = HtmlCode(FileTitle(file)) + ": ";
    const bool has_own_text = file.state == FileDiff::State::kUnreadable;
    std::string title = prefix + (has_own_text ? HtmlCode(FileSummary(file)) : FileSummary(file));
    if (file.diff == nullptr || file.diff->equal()) {
      sections.push_back({std::move(title)});
      continue;
    }
    GD_RETURN_IF_ERROR(SectionMaker(*file.diff, prefix, options, sections)
                           .AddAll(Concat(title, "<br>", SizesOf(*file.diff))));
  }
  return MarkdownComment(Concat("**", SummarizeFiles(files), "**"), sections,
                         options.markdown_size_limit);
}

}  // namespace gd::inline diff
