#include "diff/blob/field_merge.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "diff/blob/fields.h"

namespace gd::inline diff {
namespace {

const BlobField* FindBlobField(const BlobFields& fields, const FieldId& id) {
  const auto found = fields.find(id);
  return found != fields.end() ? &found->second : nullptr;
}

bool IsSameField(const BlobField* a, const BlobField* b) {
  return a != nullptr && b != nullptr ? a->value == b->value : a == b;
}

bool HasFieldBeyond(const BlobFields& fields, const BlobFields& other) {
  return !std::ranges::includes(other, fields, {}, &BlobFields::value_type::first,
                                &BlobFields::value_type::first);
}

// A key that moved in time looks like one removed and one added. Merged with other keys that came
// or went, it could end up twice, or among keys that were placed for its old time.
bool MovesKeysAmongOthers(const BlobFields& base, const BlobFields& ours,
                          const BlobFields& theirs) {
  const auto moves_keys = [&](const BlobFields& side) {
    return HasFieldBeyond(side, base) && HasFieldBeyond(base, side);
  };
  const auto has_other_times = [](const BlobFields& a, const BlobFields& b) {
    return HasFieldBeyond(a, b) || HasFieldBeyond(b, a);
  };
  return (moves_keys(ours) || moves_keys(theirs)) && has_other_times(ours, base) &&
         has_other_times(theirs, base) && has_other_times(ours, theirs);
}

class FieldMerger {
 public:
  FieldMerger(const BlobFields& base, const BlobFields& ours, const BlobFields& theirs,
              TheirsWinsInBlob theirs_wins)
      : base_(base), ours_(ours), theirs_(theirs), theirs_wins_(theirs_wins) {
    for (const BlobFields* side : {&base, &ours, &theirs}) {
      for (const auto& [id, field] : *side) all_.emplace(id, &field);
    }
  }

  // Owners are settled first, since they decide which other fields can exist.
  BlobFields Merge(std::vector<BlobConflict>& conflicts) {
    const std::set<FieldId> ours_edited = EditedOwners(ours_),
                            theirs_edited = EditedOwners(theirs_);
    BlobFields result;
    for (const bool is_owned : {false, true}) {
      for (const auto& [id, field] : all_) {
        if (field->owners.empty() == is_owned || !field->HasOwnersIn(result)) continue;
        const BlobField *base = FindBlobField(base_, id), *ours = InSide(ours_, id),
                        *theirs = InSide(theirs_, id);
        const bool ours_changed = !IsSameField(base, ours) || ours_edited.contains(id);
        const bool theirs_changed = !IsSameField(base, theirs) || theirs_edited.contains(id);
        bool takes_theirs = !ours_changed;
        if (ours_changed && theirs_changed && !IsSameField(ours, theirs)) {
          conflicts.push_back({field->name, base != nullptr ? TextOr(*base, "present") : "absent",
                               SideText(ours), SideText(theirs)});
          takes_theirs = theirs_wins_(conflicts.back());
        }
        if (const BlobField* taken = takes_theirs ? theirs : ours) result.emplace(id, *taken);
      }
    }
    return result;
  }

 private:
  static std::string TextOr(const BlobField& field, const char* fallback) {
    return field.text.empty() ? fallback : field.text;
  }
  static std::string SideText(const BlobField* field) {
    return field != nullptr ? TextOr(*field, "edited") : "removed";
  }

  // A side that lacks a field's owner has not changed the field itself.
  const BlobField* InSide(const BlobFields& side, const FieldId& id) const {
    return FindBlobField(all_.at(id)->HasOwnersIn(side) ? side : base_, id);
  }

  // The owners of the fields that a side set.
  std::set<FieldId> EditedOwners(const BlobFields& side) const {
    std::set<FieldId> owners;
    for (const auto& [id, field] : all_) {
      const BlobField *before = FindBlobField(base_, id), *after = InSide(side, id);
      if (IsSameField(before, after) || (before == nullptr && after->is_initial())) continue;
      owners.insert(field->owners.begin(), field->owners.end());
    }
    return owners;
  }

  const BlobFields &base_, &ours_, &theirs_;
  TheirsWinsInBlob theirs_wins_;
  std::map<FieldId, const BlobField*> all_;  // One version of each field.
};

}  // namespace

std::optional<MergedBlob> MergeFields(BlobKind kind, const BlobVersions& versions,
                                      TheirsWinsInBlob theirs_wins) {
  const std::optional<BlobFields> base = DecodeFields(kind, versions.base),
                                  ours = DecodeFields(kind, versions.ours),
                                  theirs = DecodeFields(kind, versions.theirs);
  if (!base || !ours || !theirs) return std::nullopt;
  if (IsCurve(kind) && MovesKeysAmongOthers(*base, *ours, *theirs)) return std::nullopt;
  MergedBlob merged;
  const BlobFields fields = FieldMerger(*base, *ours, *theirs, theirs_wins).Merge(merged.conflicts);
  std::optional<std::string> bytes = EncodeFields(kind, fields, versions);
  if (!bytes) return std::nullopt;
  merged.bytes = *std::move(bytes);
  return merged;
}

}  // namespace gd::inline diff
