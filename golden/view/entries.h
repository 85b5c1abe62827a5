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

// Turns the cells of an instance into entries: one for each property that is off its default, with
// the value as saved and the value as shown. Hashing, listing and comparing all read entries, so
// they agree.
//
// A script saved with the source "a\r\n" has an entry `Source`, exactly "a\r\n" and shown as "a\n".
namespace gd::inline golden {

struct Entry {
  const Field* field;
  std::string_view name;
  Value exact;  // Canonical, noise included.
  Value shown;  // What the content holds, if anything.
  // Set if `shown` is left out or shortened because the instance says the same in another way. If
  // two entries are shown differently, this is what they are compared and reported by.
  Value in_full;
  InstanceId hidden_target = kNoInstance;  // Set for a reference to a hidden instance.
  bool is_unchecked = false;
  bool is_unstable = false;          // As for a Field.
  bool depends_on_instance = false;  // The same cell may give another entry in another row.

  bool hides() const { return !is_unchecked && exact.cell() != shown.cell(); }
  Hash128 name_hash() const {
    return field->kind == Field::kAttributes ? HashBytes(name) : field->name_hash;
  }
};
using Entries = absl::InlinedVector<Entry, 16>;

class EntryReader {
 public:
  // Entries live as long as the plan and `arena`.
  EntryReader(const ViewPlan& plan, Arena& arena) : plan_(plan), arena_(arena) {}

  void Append(const Field& field, Location location, Role role, Entries& entries);
  void AppendAll(InstanceId id, Entries& entries);
  // Like AppendAll(), but skips the fields that are hidden in every row.
  void AppendShown(InstanceId id, Entries& entries);

 private:
  Value Read(Source source, uint32_t row);
  Value CanonicalOf(Value value, Slot slot);
  Value Forgiven(Value value, Slot slot);
  bool Same(Value a, Value b) const { return SameValue(a, plan_.blobs, b, plan_.blobs); }
  void AppendInFull(const Field& field, Location location, Treatment treatment, Role role,
                    Entries& entries);
  void AppendAttributes(const Field& field, Location location, Role role, Entries& entries);
  void AppendSuperseded(const Field& field, Location location, Treatment treatment,
                        Entries& entries);
  void Add(Entry entry, Location location, Slot slot, Value default_value, Treatment treatment,
           Entries& entries);
  Value FieldValue(Location location, std::string_view name);
  void ShortenDerived(Entry& entry, Location location);
  void ResolveRojoTarget(Entry& entry, Location location);
  void NameHiddenTarget(Entry& entry);

  const ViewPlan& plan_;
  Arena& arena_;
  Attributes attributes_;
};

void SortByName(Entries& entries);

// Most columns hold the default in every row. Without their fields, no later step visits them.
void DropFieldsWithoutEntries(ViewPlan& plan);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_ENTRIES_H_
