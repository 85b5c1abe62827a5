#include "diff/report/entries/subtrees.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/blob/terrain_diff.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/subjects.h"
#include "diff/report/entries/value_phrases.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "golden/path/quoting.h"
#include "golden/text/spelling.h"
#include "golden/view/locator.h"
#include "golden/view/noise.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

bool IsStock(const View& view, InstanceId id) {
  const InstanceId parent = view.tree().parent(id);
  return IsStockInstance(parent == kNoInstance ? "" : view.class_name(parent), view.class_name(id),
                         view.name(id));
}

uint64_t VoxelCountOf(const View& view, InstanceId id) {
  if (!view.class_name(id).starts_with("Terrain")) return 0;
  const Value grid = view.document().Find(id, kVoxelsProperty);
  return grid && IsString(grid.type()) ? CountVoxels(grid.bytes()) : 0;
}

}  // namespace

Phrase ContentsPhrase(const Diff& diff, std::span<const uint32_t> changes) {
  uint64_t descendant_count = 0, script_count = 0, line_count = 0, voxel_count = 0;
  for (const uint32_t index : changes) {
    const Change& change = diff.changes[index];
    descendant_count += change.descendant_count;
    for (const auto& [id, source] : ScriptsOf(diff, change)) {
      if (id != IdOf(change)) ++script_count;
      line_count += Lines(source).size();
    }
    ForEachAddedOrRemoved(diff, change, [&](InstanceId id) {
      voxel_count += VoxelCountOf(ViewOf(diff, change), id);
    });
  }
  Phrase phrase;
  if (descendant_count > 0) phrase.Add(Concat("with ", Counted(descendant_count, "descendant")));
  if (script_count > 0) phrase.Then(", ").Add(Counted(script_count, "script"));
  if (line_count > 0) phrase.Then(", ").Add(Concat(Counted(line_count, "line"), " of code"));
  if (voxel_count > 0) phrase.Then(", ").Add(Concat(Counted(voxel_count, "voxel"), " of terrain"));
  return phrase;
}

void AppendContentsLines(const Diff& diff, const Change& change, Locator& locator,
                         const ReportOptions& options, std::vector<EntryLine>& lines) {
  const bool verbose = options.verbose;
  if (!verbose && !IsStock(locator.view(), IdOf(change))) return;
  const auto kind =
      change.operation == Operation::kAdd ? EntryLine::Kind::kAdded : EntryLine::Kind::kRemoved;
  std::vector<Property> properties;
  Arena scratch;
  ForEachAddedOrRemoved(diff, change, [&](InstanceId id) {
    if (!verbose && !IsStock(locator.view(), id)) return;
    locator.view().Properties(id, scratch, properties);
    if (id != IdOf(change) && (verbose || !properties.empty())) {
      lines.push_back({kind, SubjectPhrase(locator, {&id, 1}, true)});
    }
    for (const Property& property : properties) {
      const std::string label = "  " + PropertyText(property.name);
      if (!verbose || !IsMultilineText(property.name, property.value)) {
        lines.push_back(
            {kind, Phrase(Concat(label, ": ", FriendlyValue(locator, property, verbose)))});
        continue;
      }
      const Lines text(property.value.bytes());
      lines.push_back(
          {kind, Phrase(label + (options.hunks ? ":" : ": " + Counted(text.size(), "line")))});
      for (uint32_t number = 0; options.hunks && number < text.size(); ++number) {
        std::string_view line = text[number];
        if (line.ends_with('\n')) line.remove_suffix(1);
        lines.push_back({kind, Phrase("    " + Printable(line))});
      }
    }
  });
}

}  // namespace gd::inline diff
