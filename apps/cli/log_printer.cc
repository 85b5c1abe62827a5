#include "apps/cli/log_printer.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// A code span shows any text as it is, and neither links nor mentions anyone.
std::string AsCodeSpan(const std::string& printable) {
  std::string fence = "`";
  while (printable.find(fence) != std::string::npos) fence += fence;
  return fence + " " + printable + " " + fence;
}

}  // namespace

std::string CommitLabel(const Commit& commit) {
  if (commit.id.empty()) return "not committed";
  return commit.short_id + " " + commit.date.substr(0, commit.date.find('T')) + " " +
         goldendiff::Printable(commit.author);
}

void WriteCommitFields(const FileRevision& revision, JsonWriter& json) {
  const Commit& commit = revision.commit;
  json.Key("commit").String(commit.id).Key("author").String(commit.author);
  json.Key("email").String(commit.email).Key("date").String(commit.date);
  json.Key("subject").String(commit.subject).Key("file").String(revision.path);
}

LogPrinter::LogPrinter(const FileHistory& history, std::string format,
                       const goldendiff::Options& options)
    : history_(history), format_(std::move(format)), options_(options) {
  json_.BeginObject().Key("version").Number(1).Key("commits").BeginLines();
}

std::vector<std::string> LogPrinter::NotesOn(const LogEntry& entry) const {
  const auto id_of = [&](size_t index) { return history_.revisions[index].commit.short_id; };
  const FileRevision& revision = history_.revisions[entry.revision];
  std::vector<std::string> notes;
  if (!entry.error.empty()) {
    notes.push_back("This revision cannot be read.");
    for (const std::string_view line : Split(entry.error, '\n'))
      notes.back().append(" ").append(line);
  } else if (!entry.diff) {
    notes.emplace_back(
        "No earlier revision can be read, so what this commit changed is not known.");
  } else if (!entry.unreadable.empty()) {
    const size_t count = entry.unreadable.size();
    notes.push_back("These changes may also be from " + id_of(entry.unreadable[0]) +
                    (count > 1 ? " or " + std::to_string(count - 1) + " more" : "") +
                    ", which cannot be read.");
  }
  if (revision.object.empty())
    notes.emplace_back("The file is deleted, or goes on under another name.");
  if (entry.parent) {
    const std::string& old_path = history_.revisions[*entry.parent].path;
    if (old_path != revision.path) {
      notes.push_back("The file is renamed from " + old_path + " to " + revision.path + ".");
    }
    if (entry.kept_one_side) {
      notes.push_back(
          "This merge kept one side's version, though the other had changes of its own. "
          "The report is against that other, " +
          id_of(*entry.parent) + ".");
    } else if (entry.is_merge) {
      notes.push_back(
          "This merge differs from each of its sides. The report is against the first, " +
          id_of(*entry.parent) + ".");
    }
  }
  if (entry.doubt) {
    notes.push_back("The match was in doubt in " +
                    (*entry.doubt == entry.revision ? "this commit" : id_of(*entry.doubt)) +
                    ", so this may be about another instance that looks alike.");
  }
  for (std::string& note : notes) note = goldendiff::Printable(note);
  return notes;
}

std::string LogPrinter::Text(const LogEntry& entry) const {
  const FileRevision& revision = history_.revisions[entry.revision];
  const Commit& commit = revision.commit;
  std::string date = commit.date;
  if (const size_t time = date.find('T'); time != std::string::npos) date[time] = ' ';
  std::string text = "commit " + commit.id + "\nAuthor: " +
                     goldendiff::Printable(commit.author + " <" + commit.email + ">") +
                     "\nDate:   " + date + "\n";
  if (revision.path != history_.revisions[history_.tips[0]].path) {
    text += "File:   " + goldendiff::Printable(revision.path) + "\n";
  }
  for (const std::string& note : NotesOn(entry)) text += "Note:   " + note + "\n";
  text += "\n    " + goldendiff::Printable(commit.subject) + "\n";
  return entry.diff ? text + "\n" + entry.diff->Report(options_) : text;
}

std::string LogPrinter::Markdown(const LogEntry& entry) const {
  const Commit& commit = history_.revisions[entry.revision].commit;
  std::string text =
      "## " + AsCodeSpan(CommitLabel(commit) + ": " + goldendiff::Printable(commit.subject)) + "\n";
  for (const std::string& note : NotesOn(entry)) text += "\n> " + AsCodeSpan(note) + "\n";
  return entry.diff ? text + "\n" + entry.diff->Report(options_) : text;
}

std::string LogPrinter::Line(const LogEntry& entry) const {
  const Commit& commit = history_.revisions[entry.revision].commit;
  std::string line = CommitLabel(commit) + ": " + goldendiff::Printable(commit.subject);
  for (const std::string& note : NotesOn(entry)) line += "  [" + note + "]";
  return line;
}

void LogPrinter::WriteJson(const LogEntry& entry) {
  WriteCommitFields(history_.revisions[entry.revision], json_.BeginObject());
  if (entry.parent) json_.Key("old_commit").String(history_.revisions[*entry.parent].commit.id);
  json_.Key("in_doubt").Bool(entry.doubt.has_value()).Key("notes").Strings(NotesOn(entry));
  if (!entry.error.empty()) json_.Key("error").String(entry.error);
  if (entry.diff) {
    std::string report = entry.diff->Report(options_);
    report.pop_back();  // Its line feed.
    json_.Key("report").Raw(report);
  }
  json_.EndObject();
}

std::string LogPrinter::Add(const LogEntry& entry) {
  if (format_ == "json") {
    WriteJson(entry);
    return std::exchange(json_.text(), {});
  }
  if (format_ == "summary") {
    return Line(entry) + (entry.diff ? "  |  " + entry.diff->Report(options_) : "\n");
  }
  if (format_ == "html") {
    const std::string name = Line(entry);
    if (entry.diff) {
      page_.Add(name, name, *entry.diff);
    } else {
      page_.AddUnreadable(name, NotesOn(entry).at(0));
    }
    return {};
  }
  const std::string gap = std::exchange(is_first_, false) ? "" : "\n";
  return gap + (format_ == "markdown" ? Markdown(entry) : Text(entry));
}

std::string LogPrinter::Finish() {
  if (format_ == "html") return page_.Report(options_);
  return format_ == "json" ? json_.EndArray().EndObject().Finish() + "\n" : "";
}

}  // namespace gd::cli
