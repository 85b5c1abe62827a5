// `goldendiff blame`.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "apps/cli/blame_walk.h"
#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/file_history.h"
#include "apps/cli/files.h"
#include "apps/cli/history_commands.h"
#include "apps/cli/log_printer.h"
#include "apps/cli/revision_file.h"
#include "apps/cli/selected_instances.h"
#include "base/json_writer.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// Newest first.
std::set<size_t, std::greater<>> BlamedRevisions(const Blame& blame) {
  std::set<size_t, std::greater<>> revisions{blame.creation.revision};
  for (const auto& [name, property] : blame.properties) revisions.insert(property.origin.revision);
  for (const BlamedText& line : blame.lines) revisions.insert(line.origin.revision);
  return revisions;
}

size_t CharacterCount(const std::string& utf8) {
  return static_cast<size_t>(
      std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string BlameText(const Blame& blame, const FileHistory& history) {
  std::map<size_t, std::string> labels;
  size_t width = 0;
  for (const size_t index : BlamedRevisions(blame)) {
    labels[index] = CommitLabel(history.revisions[index].commit);
    width = std::max(width, CharacterCount(labels[index]));
  }
  for (auto& [index, label] : labels) label.append(width - CharacterCount(label), ' ');

  std::string text;
  bool has_doubt = false;
  const auto add_row = [&](const BlameOrigin& origin, const std::string& rest) {
    has_doubt |= origin.in_doubt;
    text += labels[origin.revision] + (origin.in_doubt ? " ? " : "   ") + rest + "\n";
  };
  for (const auto& [name, property] : blame.properties) {
    add_row(property.origin, goldendiff::Printable(name) + " = " + property.text);
  }
  add_row(blame.creation, "(created, with every other property at its default)");
  if (!blame.lines.empty()) text += "\n";
  const size_t digit_count = std::to_string(blame.lines.size()).size();
  for (size_t index = 0; index < blame.lines.size(); ++index) {
    std::string number = std::to_string(index + 1);
    number.insert(0, digit_count - number.size(), ' ');
    add_row(blame.lines[index].origin,
            number + "  " + goldendiff::Printable(blame.lines[index].text));
  }
  text += "\n";
  for (const size_t index : BlamedRevisions(blame)) {
    const Commit& commit = history.revisions[index].commit;
    if (!commit.id.empty())
      text += commit.short_id + " " + goldendiff::Printable(commit.subject) + "\n";
  }
  if (!has_doubt) return text;
  return text + "? It may be another commit: a match was in doubt, or a revision cannot be read.\n";
}

std::string BlameJson(const Blame& blame, const FileHistory& history) {
  JsonWriter json;
  const auto end_with = [&](const BlameOrigin& origin) {
    const std::string& id = history.revisions[origin.revision].commit.id;
    json.Key("commit");
    id.empty() ? json.Null() : json.String(id);
    json.Key("in_doubt").Bool(origin.in_doubt).EndObject();
  };
  json.BeginObject().Key("version").Number(1).Key("created").BeginObject();
  end_with(blame.creation);
  json.Key("properties").BeginLines();
  for (const auto& [name, property] : blame.properties) {
    json.BeginObject().Key("property").String(name).Key("value").String(property.text);
    end_with(property.origin);
  }
  json.EndArray().Key("lines").BeginLines();
  for (const BlamedText& line : blame.lines) {
    json.BeginObject().Key("text").String(line.text);
    end_with(line.origin);
  }
  json.EndArray().Key("commits").BeginLines();
  for (const size_t index : BlamedRevisions(blame)) {
    if (history.revisions[index].commit.id.empty()) continue;
    WriteCommitFields(history.revisions[index], json.BeginObject());
    json.EndObject();
  }
  return json.EndArray().EndObject().Finish() + "\n";
}

ExitStatus RunBlame(const Arguments& arguments) {
  const std::string& operand = arguments.operands()[0];
  const std::optional<RevisionFile> file = AsRevisionFile(operand);
  const goldendiff::Options options = arguments.Options(operand).Set("reuse");
  SharedDocument document = std::make_shared<goldendiff::Document>(OpenDocument(operand, options));
  const gd_instance instance = SelectOne(*document, operand, arguments.operands()[1], options);

  // The working file, or the index, is one more revision after the last commit.
  const bool is_committed = file && !file->revision.empty() && !file->revision.starts_with(':');
  FileHistory history =
      ReadFileHistory(file ? file->path : operand, is_committed ? file->revision : "HEAD", options);
  size_t start = history.tips[0];
  if (!is_committed) {
    start = history.revisions.size();
    history.revisions.push_back({.parents = history.tips});
  }
  const Blame blame = FindBlame(history, {start, std::move(document)}, instance, options);
  Print(arguments.Value("format") == "json" ? BlameJson(blame, history)
                                            : BlameText(blame, history));
  for (const auto& [index, error] : blame.errors) PrintError(error);
  return blame.errors.empty() ? kSuccess : kError;
}

}  // namespace

Command BlameCommand() {
  return {
      .name = "blame",
      .summary = "Show which commit last changed each property and line of an instance",
      .details =
          "It follows the instance through renames, moves and merges, and the file through its "
          "renames. Noise, such as a change of line endings, is nobody's change. A `?` marks an "
          "answer that rests on a match in doubt, or on a revision that cannot be read.\n"
          "  goldendiff blame lobby.rbxl ServerScriptService.Shop",
      .operands = {{"FILE", "A model or a place in a git repository, or REV:FILE"},
                   {"PATH", "An instance"}},
      .flags = JoinFlags({{{"format", "text|json", "The listing (default text)", 'f'}},
                          CompareFlags(),
                          ConfigFlags(),
                          LimitFlags()}),
      .run = RunBlame};
}

}  // namespace gd::cli
