#include "diff/blob/blob_diff.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "codec/blob/registry.h"
#include "diff/blob/fields.h"
#include "diff/blob/source_parts.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

std::optional<FieldChanges> DiffFields(BlobKind kind, std::string_view old_blob,
                                       std::string_view new_blob) {
  const std::optional<BlobFields> old_fields = DecodeFields(kind, old_blob),
                                  new_fields = DecodeFields(kind, new_blob);
  if (!old_fields || !new_fields) return std::nullopt;
  std::map<FieldId, FieldChange> changes;
  for (const auto& [id, field] : *old_fields) {
    // The line about a removed owner speaks for what it owned.
    if (!new_fields->contains(id) && field.HasOwnersIn(*new_fields)) {
      changes[id] = {field.name, field.text, std::nullopt};
    }
  }
  for (const auto& [id, field] : *new_fields) {
    if (const auto old_field = old_fields->find(id); old_field != old_fields->end()) {
      if (old_field->second.value == field.value) continue;
      changes[id] = {field.name, old_field->second.text, field.text};
    } else if (field.initial_text.empty()) {
      changes[id] = {field.name, std::nullopt, field.text};
    } else if (!field.is_initial()) {
      changes[id] = {field.name, std::string(field.initial_text), field.text};
    }
  }
  FieldChanges result;
  for (auto& [id, change] : changes) result.push_back(std::move(change));
  return result;
}

std::optional<SourcePartsChange> DiffSourceParts(std::string_view old_blob,
                                                 std::string_view new_blob, bool raw) {
  std::shared_ptr<const View> views[2];
  for (size_t side = 0; side < 2; ++side) {
    const auto parts = DecodeSourceParts(side == 0 ? old_blob : new_blob);
    if (parts == nullptr) return std::nullopt;
    views[side] = View::Create(parts, {.raw = raw}).value_or(nullptr);
    if (views[side] == nullptr) return std::nullopt;
  }
  absl::StatusOr<Diff> diff = DiffViews(views[0], views[1]);
  if (!diff.ok()) return std::nullopt;
  return SourcePartsChange{std::make_shared<const Diff>(*std::move(diff))};
}

// What a key names in the file's dictionary. Anything else stands for itself.
std::string_view WithoutCsgKey(std::string_view blob, const Document& document,
                               std::optional<CsgDictionary>& dictionary) {
  if (!IsCsgKey({Type::kString, &blob})) return blob;
  if (!dictionary) dictionary.emplace(document);
  const InstanceId entry = dictionary->Find(blob);
  return entry != kNoInstance ? document.Find(entry, "Value").bytes() : blob;
}

}  // namespace

std::string_view MeshFigures::fidelity_name() const {
  constexpr std::string_view kNames[] = {"", "Box", "Hull", "Default", "Precise"};
  return kNames[static_cast<size_t>(fidelity)];
}

std::optional<MeshFigures> MeasureMesh(std::string_view blob) {
  const std::optional<TriangleMesh> decoded = DecodeMesh(blob);
  if (!decoded) return std::nullopt;
  const TriangleMesh& mesh = *decoded;
  MeshFigures figures{mesh.kind, FidelityOfHulls({Type::kString, &blob}), mesh.hull_count,
                      mesh.indices.size() / 3};
  if (mesh.indices.empty()) return figures;
  const auto corner = [&](size_t i) { return PositionOf({mesh.positions[mesh.indices[i]]}); };
  Triple min = corner(0), max = min;
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const Triple point = corner(i);
    for (size_t axis = 0; axis < 3; ++axis) {
      min[axis] = std::min(min[axis], point[axis]);
      max[axis] = std::max(max[axis], point[axis]);
    }
  }
  figures.size = Minus(max, min);
  // The sum of the signed tetrahedra between each triangle and the origin.
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const Triple a = corner(i), b = corner(i + 1), c = corner(i + 2);
    figures.volume += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                      a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  figures.volume = std::abs(figures.volume) / 6;
  return figures;
}

std::optional<BlobChange> BlobDiffer::OfSolid(std::string_view old_blob,
                                              std::string_view new_blob) {
  old_blob = WithoutCsgKey(old_blob, diff_.old_view->document(), old_dictionary_);
  new_blob = WithoutCsgKey(new_blob, diff_.new_view->document(), new_dictionary_);
  const MeshChange change{MeasureMesh(old_blob), MeasureMesh(new_blob)};
  if (!change.old_mesh && !change.new_mesh) {
    return DiffSourceParts(old_blob, new_blob, diff_.new_view->options().raw);
  }
  if ((!change.old_mesh && !old_blob.empty()) || (!change.new_mesh && !new_blob.empty()))
    return std::nullopt;
  return change;
}

std::optional<BlobChange> BlobDiffer::Compare(BlobKind kind, std::string_view old_blob,
                                              std::string_view new_blob) {
  if (kind == BlobKind::kSmoothGrid) return DiffTerrain(old_blob, new_blob);
  if (kind == BlobKind::kSolid) return OfSolid(old_blob, new_blob);
  return DiffFields(kind, old_blob, new_blob);
}

const BlobChange* BlobDiffer::Of(const Change& change) {
  if (change.operation != Operation::kSet || change.is_about_file()) return nullptr;
  const BlobKind kind = FindBlobKind(diff_.new_view->class_name(change.new_id), change.property);
  if (kind == BlobKind::kNone ||
      kind != FindBlobKind(diff_.old_view->class_name(change.old_id), change.property)) {
    return nullptr;
  }
  // A golden holds only the digest of a long blob.
  for (const Value value : {change.old_value, change.new_value}) {
    if (value && !IsString(value.type())) return nullptr;
  }
  const std::string_view old_blob = change.old_value ? change.old_value.bytes() : "";
  const std::string_view new_blob = change.new_value ? change.new_value.bytes() : "";
  const auto [entry, is_new] = known_.try_emplace(
      {kind, old_blob.data(), old_blob.size(), new_blob.data(), new_blob.size()});
  if (is_new) entry->second = Compare(kind, old_blob, new_blob);
  return entry->second ? &*entry->second : nullptr;
}

}  // namespace gd::inline diff
