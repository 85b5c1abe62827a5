#include "diff/report/entries/census.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/wording.h"
#include "diff/sequence/lines.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

struct CensusField {
  std::string_view label;
  uint64_t Census::* count;
  uint64_t least_notable_change;
};

constexpr std::array<CensusField, 4> kCensusFields = {{{"Instances ", &Census::instances, 100},
                                                       {", parts ", &Census::parts, 100},
                                                       {", scripts ", &Census::scripts, 10},
                                                       {", lines of code ", &Census::lines, 500}}};

}  // namespace

Census CensusOf(const View& view) {
  Census census;
  for (const Table& table : view.document().tables) {
    const bool is_part =
        table.class_name != "Terrain" && ClassSchema(table.class_name).IsA("BasePart");
    const bool is_script = IsScript(table.class_name);
    for (const InstanceId id : table.instances) {
      if (!view.shown(id)) continue;
      ++census.instances;
      census.parts += is_part ? 1 : 0;
      census.scripts += is_script ? 1 : 0;
      census.lines += is_script ? Lines(SourceOf(view, id)).size() : 0;
    }
  }
  return census;
}

std::string CensusText(const Census& before, const Census& after) {
  std::string text;
  for (const CensusField& field : kCensusFields) {
    Append(text, field.label, Grouped(before.*field.count));
    if (before.*field.count != after.*field.count)
      Append(text, " -> ", Grouped(after.*field.count));
  }
  return text;
}

bool ChangedMuch(const Census& before, const Census& after) {
  return std::ranges::any_of(kCensusFields, [&](const CensusField& field) {
    const auto [least, most] = std::minmax(before.*field.count, after.*field.count);
    return most - least >= std::max(field.least_notable_change, most / 10);
  });
}

}  // namespace gd::inline diff
