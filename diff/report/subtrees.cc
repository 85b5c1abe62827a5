#include "diff/report/subtrees.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/arena.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/report/change_facts.h"
#include "diff/report/entry.h"
#include "diff/report/locator.h"
#include "diff/report/subjects.h"
#include "diff/report/value_phrases.h"
#include "diff/report/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "golden/path/quoting.h"
#include "golden/text/spelling.h"
#include "golden/view/noise.h"
#include "golden/view/view.h"

namespace gd {
namespace {

// Visits the instance and the descendants that come or go with it.
void ForEachInstance(const Diff& diff, const Change& change,
                     absl::FunctionRef<void(InstanceId)> visit) {
  const View& view = ViewOf(diff, change);
  const std::vector<InstanceId>& partners =
      change.operation == Operation::kAdd ? diff.matching.new_to_old : diff.matching.old_to_new;
  const InstanceId root = IdOf(change);
  visit(root);
  for (InstanceId id = root + 1; id < view.tree().end(root);) {
    if (view.shown(id) && partners[id] == kNoInstance) {
      visit(id++);
    } else {
      id = view.tree().end(id);
    }
  }
}

bool IsStock(const View& view, InstanceId id) {
  const InstanceId parent = view.tree().parent(id);
  return IsStockInstance(parent == kNoInstance ? "" : view.class_name(parent), view.class_name(id),
                         view.name(id));
}

}  // namespace

Phrase ContentsPhrase(const Diff& diff, std::span<const uint32_t> changes) {
  uint64_t descendant_count = 0, script_count = 0, line_count = 0;
  for (const uint32_t index : changes) {
    const Change& change = diff.changes[index];
    descendant_count += change.descendant_count;
    for (const auto& [id, source] : ScriptsOf(diff, change)) {
      if (id != IdOf(change)) ++script_count;
      line_count += Lines(source).size();
    }
  }
  Phrase phrase;
  if (descendant_count > 0) phrase.Add(Concat("with ", Counted(descendant_count, "descendant")));
  if (script_count > 0) phrase.Then(", ").Add(Counted(script_count, "script"));
  if (line_count > 0) phrase.Then(", ").Add(Concat(Counted(line_count, "line"), " of code"));
  return phrase;
}

void AppendContentsLines(const Diff& diff, const Change& change, Locator& locator, bool verbose,
                         std::vector<EntryLine>& lines) {
  if (!verbose && !IsStock(locator.view(), IdOf(change))) return;
  const auto kind =
      change.operation == Operation::kAdd ? EntryLine::Kind::kAdded : EntryLine::Kind::kRemoved;
  std::vector<Property> properties;
  Arena scratch;
  ForEachInstance(diff, change, [&](InstanceId id) {
    if (!verbose && !IsStock(locator.view(), id)) return;
    locator.view().Properties(id, scratch, properties);
    if (id != IdOf(change) && (verbose || !properties.empty())) {
      lines.push_back({kind, SubjectPhrase(locator, {&id, 1}, true)});
    }
    for (const Property& property : properties) {
      std::string label = "  ";
      AppendPropertyName(label, property.name);
      if (!verbose || !IsMultilineText(property.name, property.value)) {
        lines.push_back(
            {kind, Phrase(Concat(label, ": ", FriendlyValue(locator, property, verbose)))});
        continue;
      }
      lines.push_back({kind, Phrase(label + ":")});
      const Lines text(property.value.bytes());
      for (uint32_t number = 0; number < text.size(); ++number) {
        std::string_view line = text[number];
        if (line.ends_with('\n')) line.remove_suffix(1);
        lines.push_back({kind, Phrase("    " + Printable(line))});
      }
    }
  });
}

std::vector<std::pair<InstanceId, std::string_view>> ScriptsOf(const Diff& diff,
                                                               const Change& change) {
  const View& view = ViewOf(diff, change);
  std::vector<std::pair<InstanceId, std::string_view>> scripts;
  ForEachInstance(diff, change, [&](InstanceId id) {
    if (!IsScript(view.class_name(id))) return;
    const Value source = view.document().Find(id, "Source");
    scripts.emplace_back(id, source && IsString(source.type()) ? source.bytes() : "");
  });
  return scripts;
}

}  // namespace gd
