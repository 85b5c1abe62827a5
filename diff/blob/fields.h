#ifndef GOLDENDIFF_DIFF_BLOB_FIELDS_H_
#define GOLDENDIFF_DIFF_BLOB_FIELDS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codec/blob/registry.h"
#include "diff/blob/blob_merge.h"

// Each small blob as a set of named fields, so that one diff and one merge serve them all.
//
//   DecodeFields(BlobKind::kCollisionGroups, blob)
//   // "group Default", "group Doors", "Default with Doors": "passes through"...
namespace gd::inline diff {

// The same in every version of a blob. Fields are listed in its order.
using FieldId = std::vector<std::string>;

struct BlobField;
using BlobFields = std::map<FieldId, BlobField>;

struct BlobField {
  std::string name;   // Printable.
  std::string text;   // Printable. Empty for a field that only exists, such as a collision group.
  std::string value;  // Exact. Two versions of a field are equal if this is.
  // The fields without which this one cannot exist, such as the two groups of a pair. They have
  // no owners of their own.
  std::vector<FieldId> owners;
  std::string_view initial_text;  // What it says when its owner is new, if it then exists.

  bool is_initial() const { return !initial_text.empty() && text == initial_text; }
  bool HasOwnersIn(const BlobFields& fields) const;
};

// Nothing if the blob does not decode, or its kind has no fields.
std::optional<BlobFields> DecodeFields(BlobKind kind, std::string_view blob);

// A blob of fields that come from `versions`. Nothing if its format cannot hold them together.
std::optional<std::string> EncodeFields(BlobKind kind, const BlobFields& fields,
                                        const BlobVersions& versions);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_FIELDS_H_
