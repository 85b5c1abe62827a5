#include "golden/path/numbered_path.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/format.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"

namespace gd::inline golden {
namespace {

// What helps a person to recognize the instance: its class, its size and where it stands.
std::string DescribeNamesake(const Document& document, InstanceId id) {
  std::string text = Printable(document.class_name(id));
  if (const uint32_t count = document.tree.descendant_count(id); count > 0) {
    Append(text, " with ", count, count == 1 ? " descendant" : " descendants");
  }
  Value frame;
  for (InstanceId below = id; !frame && below < document.tree.end(id); ++below) {
    frame = document.Find(below, "CFrame");
  }
  const InstanceId parent = document.tree.parent(id);
  if (!frame && parent != kNoInstance) frame = document.Find(parent, "CFrame");
  if (frame && frame.type() == Type::kCFrame) {
    const auto [x, y, z] = frame.as<CFrame>().position;
    AppendFormatted(&text, ", near %.1f, %.1f, %.1f", x, y, z);
  }
  return text;
}

absl::Status NamesakesError(const Document& document, std::span<const InstanceId> ids) {
  constexpr size_t kMaxListedCount = 30;
  const std::string path = PathText(document, ids[0]);
  std::string message = ids.size() == 1 ? Concat("only one instance has the path ", path, ":")
                                        : Concat(ids.size(), " instances have the path ", path,
                                                 ". Pick one by its number:");
  for (size_t index = 0; index < std::min(ids.size(), kMaxListedCount); ++index) {
    Append(message, "\n  ", path, "#", index + 1, "  ", DescribeNamesake(document, ids[index]));
  }
  if (ids.size() > kMaxListedCount) Append(message, "\n  and so on, up to #", ids.size());
  return absl::InvalidArgumentError(message);
}

}  // namespace

absl::StatusOr<NumberedPath> ParseNumberedPath(std::string_view text) {
  NumberedPath path;
  // Reports write the number as " (#2 of 4, near 8, 2, 0)". No path ends in a parenthesis.
  const size_t remark = text.ends_with(')') ? text.rfind(" (#") : std::string_view::npos;
  if (remark != std::string_view::npos) {
    std::from_chars(text.data() + remark + 3, text.data() + text.size(), path.number);
    if (path.number > 0) text = text.substr(0, remark);
  }
  // A `#` inside a name is followed at least by a quote and a bracket, so it starts no number.
  if (const size_t mark = text.rfind('#'); mark != std::string_view::npos) {
    uint32_t number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + mark + 1, end, number);
    if (error == std::errc() && stop == end && number > 0) {
      path.number = number;
      text = text.substr(0, mark);
      if (text.ends_with(' ')) text.remove_suffix(1);
    }
  }
  GD_ASSIGN_OR_RETURN(path.names, ParsePath(text));
  return path;
}

std::vector<InstanceId> InstancesAt(const Document& document, std::span<const std::string> names,
                                    bool ordered) {
  std::vector<InstanceId> found{kNoInstance};
  for (const std::string& name : names) {
    for (const InstanceId parent : std::exchange(found, {})) {
      const auto first = std::ssize(found);
      for (const InstanceId child : document.tree.children(parent)) {
        if (PathName(document, child) == name) found.push_back(child);
      }
      if (ordered) continue;
      std::ranges::stable_sort(found.begin() + first, found.end(), {},
                               [&](InstanceId id) { return document.class_name(id); });
    }
  }
  return found;
}

absl::StatusOr<InstanceId> SelectInstance(const Document& document, std::string_view text,
                                          bool ordered) {
  GD_ASSIGN_OR_RETURN(const NumberedPath path, ParseNumberedPath(text));
  std::vector<InstanceId> ids = InstancesAt(document, path.names, ordered);
  if (ids.empty() && path.names.size() > 1 && path.names[0] == "game") {
    ids = InstancesAt(document, std::span(path.names).subspan(1), ordered);
  }
  if (ids.empty()) return kNoInstance;
  if (path.number == 0 && ids.size() == 1) return ids[0];
  if (path.number == 0 || path.number > ids.size()) return NamesakesError(document, ids);
  return ids[path.number - 1];
}

std::string NumberedPathText(const Document& document, InstanceId id, bool ordered) {
  const std::vector<std::string_view> names = PathNames(document, id);
  const std::vector<InstanceId> ids =
      InstancesAt(document, std::vector<std::string>(names.begin(), names.end()), ordered);
  std::string text = PathText(names);
  if (ids.size() > 1) Append(text, " #", std::ranges::find(ids, id) - ids.begin() + 1);
  return text;
}

}  // namespace gd::inline golden
