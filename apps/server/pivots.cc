#include "apps/server/pivots.h"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "lib/goldendiff.hpp"

namespace gd::server {
namespace {

// Stored goldens hold this line, so it must not change.
constexpr std::string_view kComputedMark =
    "\n## Written in Studio, which gives every model a pivot.";

bool HasPrimaryPart(const goldendiff::Instance& model) {
  return model.Properties()["PrimaryPart"].instance() != GD_NO_INSTANCE;
}

bool IsUpToStudio(const goldendiff::Change& change, LiveSides live) {
  if (change.operation != GD_OPERATION_SET || change.property != "WorldPivotData") return false;
  const bool is_stored = change.old_value.Text() != "nil";
  if (is_stored == (change.new_value.Text() != "nil")) return false;
  // Studio leaves out the pivot of a model with a primary part, and supplies that of any other.
  return is_stored == HasPrimaryPart(change.new_instance) ? live.posted : live.stored;
}

}  // namespace

void MarkComputedPivots(std::string& golden) { golden.insert(golden.find('\n'), kComputedMark); }

bool HasComputedPivots(std::string_view golden) {
  return golden.find(kComputedMark) != std::string_view::npos;
}

std::optional<std::string> WithStoredPivots(const goldendiff::Diff& diff, std::string_view posted,
                                            LiveSides live) {
  if (diff.equal() || !posted.starts_with("#goldendiff 1 scriptable")) return std::nullopt;
  std::map<gd_instance, std::string> pivots;  // A golden's instances are numbered as they stand.
  for (const goldendiff::Change& change : diff.Changes()) {
    if (IsUpToStudio(change, live)) pivots[change.new_instance.id()] = change.old_value.Text();
  }
  if (pivots.empty()) return std::nullopt;

  constexpr std::string_view kPivot = "  WorldPivotData: ";
  std::string result;
  gd_instance count = 0;
  auto replaced = pivots.end();
  while (!posted.empty()) {
    const size_t end = posted.find('\n');
    const std::string_view line = posted.substr(0, end);
    posted.remove_prefix(end == std::string_view::npos ? posted.size() : end + 1);
    if (replaced != pivots.end() && line.starts_with(kPivot)) continue;
    result.append(line).push_back('\n');
    const bool is_header = !line.empty() && line.find_first_of("# \t\r") != 0;
    if (!is_header) continue;
    replaced = pivots.find(count++);
    if (replaced != pivots.end()) result.append(kPivot).append(replaced->second).push_back('\n');
  }
  return result;
}

}  // namespace gd::server
