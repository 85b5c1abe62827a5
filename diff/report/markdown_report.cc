#include "diff/report/markdown_report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/report/describer.h"
#include "diff/report/entry.h"
#include "diff/report/locator.h"
#include "diff/report/outline.h"
#include "diff/report/report.h"
#include "diff/report/subjects.h"
#include "diff/report/subtrees.h"
#include "diff/report/summary.h"
#include "diff/report/text_report.h"
#include "diff/report/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "golden/path/quoting.h"

namespace gd {
namespace {

constexpr size_t kFrameSize = 120;   // Bounds a section's tags and its line about a cut.
constexpr size_t kFooterSize = 180;  // Bounds the report's last line about a cut.
constexpr size_t kLeastBodySize = 200;

std::string Code(std::string_view text) {
  return Concat("<code>",
                absl::StrReplaceAll(ToAbsl(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}),
                "</code>");
}

std::string PlainText(const Phrase& phrase) {
  std::string text;
  for (const Piece& piece : phrase.pieces()) text += piece.text;
  return text;
}

// Longer than any run of backticks inside.
size_t FenceSize(std::string_view body) {
  size_t longest = 2, run = 0;
  for (const char c : body) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest + 1;
}

// A title, and the lines folded below it.
struct Section {
  std::string title;  // HTML.
  std::string body;
  uint64_t undescribed_count = 0;  // Entries for which no report would have room.

  size_t frame_size() const { return title.size() + kFrameSize + 2 * FenceSize(body); }
};

struct Sections {
  std::vector<Section> overviews, scripts;
  std::vector<size_t> script_ends;  // For each overview, where its edited scripts end.
  // These come last, and take only the room that is left.
  std::vector<Section> added_scripts;
  size_t added_script_size = 0;
  uint64_t skipped_script_count = 0;  // Added scripts for which no report would have room.
};

// A text report only counts the lines of an added script, but a reviewer has to read them. An exact
// copy brings no new code.
void AppendAddedScripts(const Diff& diff, std::string_view title_prefix, size_t size_limit,
                        Sections& sections) {
  Locator locator(*diff.new_view);
  for (const Change& change : diff.changes) {
    if (change.operation != Operation::kAdd || change.copy_of != kNoInstance) continue;
    for (const auto& [id, source] : ScriptsOf(diff, change)) {
      if (source.empty()) continue;
      if (sections.added_script_size + source.size() > size_limit) {
        ++sections.skipped_script_count;
        continue;
      }
      Section& script = sections.added_scripts.emplace_back(Section{Concat(
          title_prefix, Code(PlainText(SubjectPhrase(locator, {&id, 1}, true))), ": added")});
      const std::string text = WithUnixLineEndings(source);
      const Lines lines(text);
      for (uint32_t number = 0; number < lines.size(); ++number) {
        std::string_view line = lines[number];
        if (line.ends_with('\n')) line.remove_suffix(1);
        Append(script.body, "+", Printable(line), "\n");
      }
      sections.added_script_size += script.frame_size() + script.body.size();
    }
  }
}

// The entries that are no edits of code come first, together, and then each edited script.
absl::Status AppendSections(const Diff& diff, std::string title, std::string_view title_prefix,
                            const ReportOptions& options, Sections& sections) {
  const ChangeOutline outline(diff, options.verbose);
  Describer describer(diff, options);
  Section overview{std::move(title)};
  for (size_t item = 0; item < outline.size(); ++item) {
    if (overview.body.size() > options.markdown_size_limit) {
      overview.undescribed_count = outline.size() - item;
      break;
    }
    GD_ASSIGN_OR_RETURN(ReportEntry entry, describer.Describe(outline[item]));
    if (std::ranges::count(entry.lines, EntryLine::Kind::kHunkHeader, &EntryLine::kind) > 0) {
      Section& script = sections.scripts.emplace_back(Section{Code(PlainText(entry.subject))});
      AppendEntry(script.body, entry, TextStyle::kPatch);
      std::erase_if(entry.lines,
                    [](const EntryLine& line) { return line.kind != EntryLine::Kind::kProperty; });
    }
    AppendEntry(overview.body, entry, TextStyle::kPatch);
  }
  sections.overviews.push_back(std::move(overview));
  sections.script_ends.push_back(sections.scripts.size());
  if (!options.verbose) {
    AppendAddedScripts(diff, title_prefix, options.markdown_size_limit, sections);
  }
  return absl::OkStatus();
}

// Shares `room` among the sections that fit, so that a long one starves no other. Returns the size
// allowed for each body, and takes what is used from `room`.
std::vector<size_t> Share(std::span<const Section> sections, size_t& room) {
  std::vector<size_t> allowed;
  size_t reserved = 0;
  for (const Section& section : sections) {
    const size_t frame_size = section.frame_size();
    reserved += std::min(section.body.size(), kLeastBodySize);
    if (frame_size + reserved > room) break;
    room -= frame_size;
    allowed.push_back(section.body.size());
  }
  std::vector<size_t> order(allowed.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return allowed[i]; });
  for (size_t i = 0; i < order.size(); ++i) {
    allowed[order[i]] = std::min(allowed[order[i]], room / (order.size() - i));
    room -= allowed[order[i]];
  }
  return allowed;
}

// Returns whether it is whole.
bool AppendSection(std::string& text, const Section& section, size_t allowed) {
  if (section.body.empty()) {
    Append(text, "\n<p>", section.title, "</p>\n");
    return true;
  }
  std::string_view shown = std::string_view(section.body).substr(0, allowed);
  shown = shown.substr(0, shown.rfind('\n') + 1);
  const uint64_t cut_count =
      std::ranges::count(std::string_view(section.body).substr(shown.size()), '\n') +
      section.undescribed_count;
  const std::string fence(FenceSize(shown), '`');
  Append(text, "\n<details>\n<summary>", section.title, "</summary>\n\n", fence, "diff\n", shown);
  if (cut_count > 0) {
    Append(text, "… ", section.undescribed_count > 0 ? "at least " : "",
           Counted(cut_count, "more line"), "\n");
  }
  Append(text, fence, "\n\n</details>\n");
  return cut_count == 0;
}

// Each overview is followed by the scripts up to its end, but overviews are the first to get room.
std::string Assemble(const std::string& summary, const Sections& sections, size_t size_limit) {
  const std::vector<Section>&overviews = sections.overviews, &scripts = sections.scripts;
  std::string text = Concat("**", summary, "**\n");
  size_t room = size_limit - std::min(size_limit, text.size() + kFooterSize);
  size_t script_size = 0;
  for (const Section& script : scripts) script_size += script.frame_size() + script.body.size();
  const size_t kept_for_scripts = std::min(script_size, room / 3);
  room -= kept_for_scripts;
  const std::vector<size_t> overview_sizes = Share(overviews, room);
  room += kept_for_scripts;
  const std::vector<size_t> script_sizes = Share(scripts, room);

  bool whole = true;
  size_t script = 0;
  for (size_t i = 0; i < overview_sizes.size(); ++i) {
    whole = AppendSection(text, overviews[i], overview_sizes[i]) && whole;
    for (; script < std::min(sections.script_ends[i], script_sizes.size()); ++script) {
      whole = AppendSection(text, scripts[script], script_sizes[script]) && whole;
    }
  }
  uint64_t missing_count = overviews.size() - overview_sizes.size() + scripts.size() - script +
                           sections.skipped_script_count;
  for (const Section& added : sections.added_scripts) {
    if (const size_t size = added.frame_size() + added.body.size(); size <= room) {
      room -= size;
      AppendSection(text, added, added.body.size());
    } else {
      ++missing_count;
    }
  }
  if (!whole || missing_count > 0) {
    Append(text, "\nThis report is cut to fit a comment",
           missing_count > 0 ? Concat(", and leaves out ", Counted(missing_count, "section")) : "",
           ". Run `goldendiff` with `--verbose` in place of `--format markdown` to see it all.\n");
  }
  return text;
}

}  // namespace

absl::StatusOr<std::string> MarkdownReport(const Diff& diff, const ReportOptions& options) {
  Sections sections;
  if (!diff.equal()) GD_RETURN_IF_ERROR(AppendSections(diff, "Changes", "", options, sections));
  return Assemble(Summarize(diff), sections, options.markdown_size_limit);
}

absl::StatusOr<std::string> MarkdownReport(std::span<const FileDiff> files,
                                           const ReportOptions& options) {
  Sections sections;
  for (const FileDiff& file : files) {
    if (file.equal()) continue;
    const std::string prefix = Code(FileTitle(file)) + ": ";
    const bool has_own_text = file.state == FileDiff::State::kUnreadable;
    std::string title = prefix + (has_own_text ? Code(FileSummary(file)) : FileSummary(file));
    if (file.diff != nullptr) {
      GD_RETURN_IF_ERROR(AppendSections(*file.diff, std::move(title), prefix, options, sections));
    } else {
      sections.overviews.push_back({std::move(title)});
      sections.script_ends.push_back(sections.scripts.size());
    }
  }
  return Assemble(SummarizeFiles(files), sections, options.markdown_size_limit);
}

}  // namespace gd
