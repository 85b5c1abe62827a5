#ifndef GOLDENDIFF_GOLDEN_VIEW_ENTRIES_H_
#define GOLDENDIFF_GOLDEN_VIEW_ENTRIES_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/arena.h"
#include "codec/model/attributes.h"
#include "codec/model/value.h"
#include "golden/view/plan.h"

namespace gd {

// A property of one instance that is not exactly at its default.
struct Entry {
  const Field* field;
  std::string_view name;
  Value exact;  // Canonical, noise included.
  Value shown;  // What the content holds, if anything.
  bool is_unchecked = false;

  bool hides() const { return !is_unchecked && exact.cell() != shown.cell(); }
  Hash128 name_hash() const {
    return field->kind == Field::kAttributes ? HashBytes(name) : field->name_hash;
  }
};
using Entries = absl::InlinedVector<Entry, 16>;

// The one way from cells to content. Hashing, listing and comparing all use it, and so agree.
class EntryReader {
 public:
  // Entries live as long as the plan and `arena`.
  EntryReader(const ViewPlan& plan, Arena& arena) : plan_(plan), arena_(arena) {}

  void Append(const Field& field, Location location, Role role, Entries& entries);
  void AppendAll(InstanceId id, Entries& entries);
  // Leaves out some entries that show nothing.
  void AppendShown(InstanceId id, Entries& entries);

 private:
  Value Read(Source source, uint32_t row);
  Value CanonicalOf(Value value, Slot slot);
  Value Forgiven(Value value, Slot slot);
  bool Same(Value a, Value b) const { return SameValue(a, plan_.blobs, b, plan_.blobs); }
  void AppendAttributes(const Field& field, Location location, Role role, Entries& entries);
  void AppendSuperseded(const Field& field, uint32_t row, Treatment treatment, Entries& entries);
  void Add(Entry entry, Slot slot, Value default_value, Treatment treatment, Entries& entries);

  const ViewPlan& plan_;
  Arena& arena_;
  Attributes attributes_;
};

void SortByName(Entries& entries);

// Most columns hold the default in every row. Without their fields, no later step visits them.
void DropFieldsWithoutEntries(ViewPlan& plan);

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_VIEW_ENTRIES_H_
