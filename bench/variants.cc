#include "bench/variants.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "bench/or_exit.h"
#include "codec/model/editor.h"
#include "golden/generate/edits.h"
#include "golden/generate/random.h"
#include "golden/view/view.h"

namespace gd {

Variant WithHundredEdits(const SharedDocument& base, Author author, bool shuffle) {
  const auto side = static_cast<uint32_t>(author);
  const uint32_t stripe = std::max(base->instance_count() / 16, 1U);
  // A large file can be a few instances and their terrain, where more edits would overlap.
  const uint32_t edit_count = std::clamp(base->instance_count() / 4, 1U, 100U);
  const Planting planting = OrExit(
      PlantEdits(base, {.seed = side,
                        .edit_count = edit_count,
                        .shuffle_siblings = shuffle,
                        .renumber_referents = shuffle,
                        .may_touch = [=](InstanceId id) { return id / stripe % 2 == side; }}));
  return {planting.new_document, planting.edits.size()};
}

Variant WithEveryPartMoved(const SharedDocument& base) {
  const auto view = OrExit(View::Create(base, {}));
  DocumentEditor editor(base);
  Random random(1);
  uint64_t part_count = 0;
  for (InstanceId id = 0; id < base->instance_count(); ++id) {
    editor.SetRank(id, static_cast<double>(random.Below(UINT32_MAX)));
    if (!view->shown(id) || view->placement(id) == nullptr) continue;
    CFrame frame = *view->placement(id);
    frame.position.x += 13.37F;
    frame.position.z -= 7.77F;
    editor.Set(id, "CFrame", Type::kCFrame, frame);
    ++part_count;
  }
  return {std::make_shared<Document>(OrExit(std::move(editor).Finish())), part_count};
}

Diff DiffOf(const SharedDocument& old_document, const SharedDocument& new_document,
            const Execution& execution) {
  return OrExit(DiffViews(OrExit(View::Create(old_document, {}, execution)),
                          OrExit(View::Create(new_document, {}, execution)),
                          {.execution = execution}));
}

}  // namespace gd
