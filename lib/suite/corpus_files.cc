#include "lib/suite/corpus_files.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/quoting.h"
#include "lib/suite/text_file.h"
#include "lib/suite/toml.h"

namespace gd::inline lib {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kRecordVersion = 1;

absl::Status ErrorAt(const toml::node& node, std::string_view message) {
  return AtLine(absl::InvalidArgumentError(ToAbsl(message)), node.source().begin.line);
}

absl::StatusOr<CorpusSource> ParseSource(const toml::table& table, const fs::path& base) {
  CorpusSource source;
  for (const auto& [key, node] : table) {
    std::string* const field = key == "name"   ? &source.name
                               : key == "path" ? &source.path
                               : key == "git"  ? &source.git
                               : key == "rev"  ? &source.revision
                                               : nullptr;
    if (field == nullptr) {
      return ErrorAt(node, Concat("unknown key ", Quoted(key.str()),
                                  ". A source has name, path, git and rev."));
    }
    *field = node.value_or(std::string());
    if (field->empty() || !IsPrintable(*field)) {
      return ErrorAt(node, Concat(key.str(), ": expected one line of text in quotes"));
    }
  }
  if (source.git.empty() != source.revision.empty() ||
      (source.git.empty() && source.path.empty())) {
    return ErrorAt(table, "a source needs a path, or git and rev");
  }
  if (source.name.empty()) {
    source.name =
        Concat(source.git, source.git.empty() || source.path.empty() ? "" : "/", source.path);
  }
  if (source.git.empty()) {
    source.path = FromPath(base / ToPath(source.path));
    return source;
  }
  if (source.revision.starts_with('-'))
    return ErrorAt(table, "rev: expected a commit, tag or branch");
  const fs::path inside = ToPath(source.path).lexically_normal();
  if (inside.has_root_path() || (!inside.empty() && *inside.begin() == "..")) {
    return ErrorAt(table, "path: expected a folder within the repository");
  }
  std::error_code ignored;
  const fs::path local = base / ToPath(source.git);
  if (fs::exists(local, ignored)) source.git = FromPath(fs::canonical(local, ignored));
  return source;
}

absl::StatusOr<std::vector<CorpusSource>> ParseList(std::string_view text, const fs::path& base) {
  GD_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  std::vector<CorpusSource> sources;
  std::set<std::string> names;
  for (const auto& [key, node] : table) {
    if (key != "source" || !node.is_array_of_tables()) {
      return ErrorAt(node, "expected [[source]] tables, each with a path, or git and rev");
    }
    for (const toml::node& item : *node.as_array()) {
      GD_ASSIGN_OR_RETURN(sources.emplace_back(), ParseSource(*item.as_table(), base));
      if (names.insert(sources.back().name).second) continue;
      return ErrorAt(item, Concat("a second source is named ", Quoted(sources.back().name)));
    }
  }
  return sources;
}

absl::StatusOr<CorpusRecord> ParseRecord(std::string_view text) {
  GD_ASSIGN_OR_RETURN(const toml::table table, ParseToml(text));
  if (!table.empty() && table["version"].value<int64_t>() != kRecordVersion) {
    return absl::UnimplementedError(
        "expected `version = 1`. A later goldendiff may have written it.");
  }
  CorpusRecord record;
  for (const auto& [key, node] : table) {
    if (key == "version") continue;
    if (key != "source" || !node.is_table()) return ErrorAt(node, "expected [source.\"NAME\"]");
    for (const auto& [name, source] : *node.as_table()) {
      const toml::node_view<const toml::node> fields(source);
      const toml::array* const failures = fields["failures"].as_array();
      if (failures == nullptr) return ErrorAt(source, "expected a list of `failures`");
      std::set<std::string>& names = record[std::string(name.str())];
      for (const toml::node& file : *failures) {
        if (!file.is_string()) return ErrorAt(file, "expected a file's name in quotes");
        names.insert(file.as_string()->get());
      }
      if (fields["count"].value<size_t>() != names.size()) {
        return ErrorAt(source, Concat("`count` must be the number of failures, ", names.size()));
      }
    }
  }
  return record;
}

}  // namespace

absl::StatusOr<std::vector<CorpusSource>> ReadCorpusList(const std::string& path) {
  GD_ASSIGN_OR_RETURN(const TextFile file, ReadTextFile(path));
  auto sources = ParseList(file.text, ToPath(path).parent_path());
  GD_RETURN_IF_ERROR(InFile(sources.status(), path));
  return sources;
}

std::string RecordPathOf(const std::string& list_path) {
  return FromPath(ToPath(list_path).replace_extension(".record.toml"));
}

absl::StatusOr<CorpusRecord> ReadCorpusRecord(const std::string& path) {
  GD_ASSIGN_OR_RETURN(const TextFile file, ReadTextFileOrEmpty(path));
  absl::StatusOr<CorpusRecord> record = ParseRecord(file.text);
  GD_RETURN_IF_ERROR(InFile(record.status(), path));
  return record;
}

absl::Status WriteCorpusRecord(const std::string& path, const CorpusRecord& record) {
  // Written by hand, for one name to a line and small diffs. For printable text, Luau's strings
  // are also TOML's.
  std::string text =
      Concat("# Files known to fail. `goldendiff corpus --update` only removes them.\n",
             "version = ", kRecordVersion, "\n");
  for (const auto& [source, failures] : record) {
    Append(text, "\n[source.", Quoted(source), "]\ncount = ", failures.size(), "\nfailures = [\n");
    for (const std::string& file : failures) Append(text, "  ", Quoted(file), ",\n");
    text += "]\n";
  }
  return InFile(WriteFileAtomically(path, text), path);
}

}  // namespace gd::inline lib
