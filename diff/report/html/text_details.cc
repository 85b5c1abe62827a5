#include "diff/report/html/text_details.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/hunk_lines.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/wording.h"
#include "diff/report/html/json_pool.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"

namespace gd::inline diff {
namespace {

// The page draws its own signs for white space, which then stay out of what is copied.
Phrase WithRealSpaces(const Phrase& line) {
  Phrase real;
  for (const auto& [role, text] : line.pieces()) {
    real.Add(role == PieceRole::kChangedSpace ? absl::StrReplaceAll(text, {{"·", " "}, {"→", "\t"}})
                                              : text,
             role);
  }
  return real;
}

void WriteHunkLines(JsonWriter& json, const HunkSection& hunks) {
  const auto write = [&](char sign, const Phrase& phrase) {
    WritePhrase(json.BeginArray().String({&sign, 1}), WithRealSpaces(phrase)).EndArray();
  };
  uint32_t old_number = 0, new_number = 0;
  json.BeginArray();
  for (const EntryLine& line : hunks.lines) {
    if (line.kind == EntryLine::Kind::kNote) write('\\', line.phrase);
    if (line.old_number == 0 && line.new_number == 0) continue;
    const uint32_t skipped_count =
        line.old_number != 0 ? line.old_number - old_number - 1 : line.new_number - new_number - 1;
    if (skipped_count > 0) json.BeginArray().String("@").Number(skipped_count).EndArray();
    old_number += skipped_count + (line.old_number != 0 ? 1 : 0);
    new_number += skipped_count + (line.new_number != 0 ? 1 : 0);
    write(line.old_number == 0 ? '+' : line.new_number == 0 ? '-' : ' ', line.phrase);
  }
  json.EndArray();
}

JsonWriter OpenText(std::string_view property, const Phrase& heading) {
  JsonWriter json(JsonWriter::kCompact);
  WritePhrase(json.BeginObject().Key("label").String(PropertyText(property)).Key("heading"),
              heading);
  return json;
}

uint32_t InternExact(std::string_view text, JsonPool& pool) {
  return pool.Intern(JsonWriter().String(text).Finish());
}

}  // namespace

absl::StatusOr<uint32_t> InternTextChange(const Change& change, bool is_whole,
                                          const ReportOptions& options, JsonPool& pool) {
  ReportOptions uncut = options;
  uncut.verbose = uncut.hunks = true;
  if (is_whole) uncut.context_line_count = 0;
  GD_ASSIGN_OR_RETURN(const HunkSection hunks, TextChangeSection(change, nullptr, uncut));
  JsonWriter json = OpenText(change.property, hunks.heading);
  WriteHunkLines(json.Key("lines"), hunks);
  if (is_whole) {
    json.Key("old").Number(InternExact(BytesOrEmpty(change.old_value), pool));
    json.Key("new").Number(InternExact(BytesOrEmpty(change.new_value), pool));
  }
  return pool.Intern(json.EndObject().Finish());
}

uint32_t InternWholeText(std::string_view property, std::string_view text, std::string_view side,
                         JsonPool& pool) {
  const Phrase heading(Concat(PropertyText(property), ": ", Counted(Lines(text).size(), "line")));
  JsonWriter json = OpenText(property, heading);
  return pool.Intern(json.Key(side).Number(InternExact(text, pool)).EndObject().Finish());
}

}  // namespace gd::inline diff
