#include "golden/text/outline.h"

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/text/first_line.h"
#include "golden/text/lines.h"

namespace gd::inline golden {

absl::Status Outline::Read(std::string_view text, const ReadOptions& options, Arena& arena) {
  constexpr uint64_t kLinesPerReport = 1 << 16;
  for (LineReader lines(text); lines.Next();) {
    const std::string_view line = lines.line();
    const uint64_t number = lines.number();
    if (number % kLinesPerReport == 0) {
      GD_RETURN_IF_ERROR(
          options.execution.Report("reading", text.size() - lines.rest().size(), text.size()));
    }
    if (lines.is_comment()) {
      GD_RETURN_IF_ERROR(AtLine(ReadComment({line, number}), number));
    } else if (lines.is_header() && has_first_line_) {
      if (!blocks_.empty()) {
        std::string_view& body = blocks_.back().body;
        body = body.substr(0, static_cast<size_t>(line.data() - body.data()));
      }
      GD_RETURN_IF_ERROR(AtLine(ReadHeader(line, number, arena), number));
      blocks_.back().body = lines.rest();
      if (blocks_.size() > options.limits.max_instances) {
        return TooManyInstancesError(options.limits.max_instances);
      }
      if (ancestors_.size() > options.limits.max_depth) {
        return AtLine(TooDeepError(options.limits.max_depth), number);
      }
    } else if (blocks_.empty() && !line.empty()) {
      return AtLine(
          absl::DataLossError(Concat(has_first_line_ ? "expected a class and a path at column 0"
                                                     : "a golden starts with `#goldendiff 1`",
                                     ", but found ", Backticked(line))),
          number);
    }
  }
  return has_first_line_ ? absl::OkStatus() : AtLine(ParseFirstLine("").status(), 1);
}

absl::Status Outline::ReadComment(const Document::Comment& comment) {
  comments_.push_back(comment);
  if (!IsFirstLine(comment.text)) return absl::OkStatus();
  if (has_first_line_) {
    return absl::DataLossError("a second golden starts here. A file holds only one.");
  }
  has_first_line_ = true;
  return ParseFirstLine(comment.text).status();
}

absl::Status Outline::ReadHeader(std::string_view header, uint64_t line, Arena& arena) {
  const auto keep = [&](std::string_view name) {
    return name.data() == buffer_.data() ? arena.Copy(name) : name;
  };
  const auto bad_header = [&](const absl::Status& cause) {
    return absl::DataLossError(Concat(Backticked(header), " is not a class and a path",
                                      cause.ok() ? "" : ": ", cause.message()));
  };
  std::string_view rest = header;
  const absl::StatusOr<std::string_view> class_name =
      rest.starts_with('"') ? ConsumeQuoted(rest, buffer_) : ConsumePathStep(rest, true, buffer_);
  if (!class_name.ok() || rest.empty() || !IsBlank(rest[0])) return bad_header(absl::OkStatus());
  Block block{.class_name = keep(*class_name), .line = line};

  const std::string_view path = TrimStart(rest);
  rest = path;
  const absl::StatusOr<std::string_view> name = ConsumeAncestors(rest);
  if (!name.ok())
    return absl::IsDataLoss(name.status()) ? name.status() : bad_header(name.status());
  block.name = keep(*name);
  block.parent = ancestors_.empty() ? kNoInstance : ancestors_.back().id;
  ancestors_.push_back({static_cast<InstanceId>(blocks_.size()), path});
  blocks_.push_back(block);
  return absl::OkStatus();
}

// Reads a header's path, leaves in `ancestors_` those that it names, and returns its last name.
absl::StatusOr<std::string_view> Outline::ConsumeAncestors(std::string_view& path) {
  const std::string_view whole = path;
  // Our own headers repeat their parent's text, which then needs no parsing.
  size_t depth = ancestors_.size();
  for (; depth > 0; --depth) {
    const std::string_view prefix = ancestors_[depth - 1].path;
    if (prefix.size() >= whole.size() || !StartsWithPathStep(whole.substr(prefix.size()))) continue;
    if (!whole.starts_with(prefix)) continue;
    path.remove_prefix(prefix.size());
    break;
  }
  for (;; ++depth) {
    GD_ASSIGN_OR_RETURN(const std::string_view name, ConsumePathStep(path, depth == 0, buffer_));
    if (path.empty()) {
      ancestors_.resize(depth);
      return name;
    }
    if (!StartsWithPathStep(path)) return ConsumePathStep(path, false, buffer_);  // Its error.
    if (depth == ancestors_.size() || blocks_[ancestors_[depth].id].name != name) {
      return absl::DataLossError(
          Concat("no block for ", Backticked(whole.substr(0, whole.size() - path.size())),
                 " stands above this one. A block follows its parent's, or a sibling's subtree."));
    }
  }
}

void Outline::IndexPaths() {
  std::vector<PathTable::Path> paths;
  paths.reserve(blocks_.size());
  for (const Block& block : blocks_) {
    paths.push_back(paths_.Add(block.parent == kNoInstance ? PathTable::kRoot : paths[block.parent],
                               block.name));
  }
  // This is a counting sort. Each start begins at the end of its range, and moves down as that
  // fills.
  uint32_t end = 0;
  for (PathTable::Path path = 0; path < paths_.size(); ++path) {
    path_starts_.push_back(end += paths_.instance_count(path));
  }
  by_path_.resize(blocks_.size());
  for (auto id = static_cast<InstanceId>(blocks_.size()); id-- > 0;) {
    by_path_[--path_starts_[paths[id]]] = id;
  }
}

absl::StatusOr<InstanceId> Outline::FindTarget(std::string_view text) {
  if (by_path_.empty()) IndexPaths();
  std::string_view rest = text;
  PathTable::Path path = PathTable::kRoot;
  do {
    const auto name = ConsumePathStep(rest, path == PathTable::kRoot, buffer_);
    if (!name.ok()) return absl::DataLossError(name.status().message());
    const std::optional<PathTable::Path> child = paths_.Find(path, *name);
    if (!child) return absl::DataLossError(Concat("no block has the path ", Backticked(text)));
    path = *child;
  } while (StartsWithPathStep(rest));

  const uint32_t count = paths_.instance_count(path);
  uint32_t ordinal = rest.empty() && count == 1 ? 1 : 0;
  rest = TrimStart(rest);
  if (rest.starts_with('#')) {
    const char* const end = rest.data() + rest.size();
    if (std::from_chars(rest.data() + 1, end, ordinal).ptr != end) ordinal = 0;
  }
  if (ordinal == 0 || ordinal > count) {
    return absl::DataLossError(Concat(
        Backticked(text), count == 1 ? " must end with its path, which only one block has"
                                     : Concat(" must end in #1 to #", count,
                                              ", to choose among the blocks with that path")));
  }
  return by_path_[path_starts_[path] + ordinal - 1];
}

}  // namespace gd::inline golden
