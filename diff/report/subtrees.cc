#include "diff/report/subtrees.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "codec/arena.h"
#include "codec/text.h"
#include "codec/value.h"
#include "diff/report/change_facts.h"
#include "diff/report/entry.h"
#include "diff/report/locator.h"
#include "diff/report/subjects.h"
#include "diff/report/value_phrases.h"
#include "diff/report/wording.h"
#include "diff/sequence/lines.h"
#include "diff/tree/diff.h"
#include "golden/path/quoting.h"
#include "golden/text/spelling.h"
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

}  // namespace

Phrase ContentsPhrase(const Diff& diff, std::span<const uint32_t> changes) {
  uint64_t descendant_count = 0, script_count = 0, line_count = 0;
  for (const uint32_t index : changes) {
    const Change& change = diff.changes[index];
    const View& view = ViewOf(diff, change);
    descendant_count += change.descendant_count;
    ForEachInstance(diff, change, [&](InstanceId id) {
      if (!IsScript(view.class_name(id))) return;
      if (id != IdOf(change)) ++script_count;
      const Value source = view.document().Find(id, "Source");
      if (source && IsString(source.type())) line_count += Lines(source.bytes()).size();
    });
  }
  Phrase phrase;
  if (descendant_count > 0) phrase.Add(Concat("with ", Counted(descendant_count, "descendant")));
  if (script_count > 0) phrase.Then(", ").Add(Counted(script_count, "script"));
  if (line_count > 0) phrase.Then(", ").Add(Concat(Counted(line_count, "line"), " of code"));
  return phrase;
}

void AppendContentsLines(const Diff& diff, const Change& change, Locator& locator,
                         std::vector<EntryLine>& lines) {
  const auto kind =
      change.operation == Operation::kAdd ? EntryLine::Kind::kAdded : EntryLine::Kind::kRemoved;
  std::vector<Property> properties;
  Arena scratch;
  ForEachInstance(diff, change, [&](InstanceId id) {
    if (id != IdOf(change)) lines.push_back({kind, SubjectPhrase(locator, {&id, 1}, true)});
    locator.view().Properties(id, scratch, properties);
    for (const Property& property : properties) {
      std::string label = "  ";
      AppendPropertyName(label, property.name);
      if (!IsMultilineText(property.name, property.value)) {
        lines.push_back(
            {kind, Phrase(Concat(label, ": ", FriendlyValue(locator, property, true)))});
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

}  // namespace gd
