#ifndef GOLDENDIFF_CODEC_MODEL_EDITOR_H_
#define GOLDENDIFF_CODEC_MODEL_EDITOR_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "codec/model/builder.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline codec {

// Makes a changed copy of a Document, sharing the columns that no edit touched.
//
// Until Finish(), instances keep the ids of the source, and new ones get the ids after those.
// References in the values given here use the same ids.
class DocumentEditor {
 public:
  // Starts from an empty model.
  DocumentEditor() : DocumentEditor(std::make_shared<Document>()) {}
  explicit DocumentEditor(std::shared_ptr<const Document> source);

  // What the result holds beside its instances, first a copy of the source's. The two vectors
  // by InstanceId use the editor's ids, and may be shorter than instance_count().
  Document& extras() { return result_; }
  Arena& arena() { return result_.arena; }

  uint32_t instance_count() const { return static_cast<uint32_t>(parents_.size()); }
  InstanceId parent(InstanceId id) const { return parents_[id]; }
  bool is_removed(InstanceId id) const { return removed_[id]; }  // Itself, not by an ancestor.
  std::string_view class_name(InstanceId id) const;
  Value Find(InstanceId id, std::string_view property) const;
  std::vector<NamedValue> Properties(InstanceId id) const;  // Sorted by name.

  // Names and values are copied whole. A new or moved instance is its parent's last child.
  InstanceId Add(InstanceId parent, std::string_view class_name);
  void Move(InstanceId id, InstanceId parent);
  // Takes along what is below the instance at Finish(). References to those then have no target.
  void Remove(InstanceId id) { removed_[id] = true; }
  void SetClass(InstanceId id, std::string_view class_name);
  void Set(InstanceId id, std::string_view property, Value value);  // An absent value erases.
  template <typename Cell>
  void Set(InstanceId id, std::string_view property, Type type, const Cell& cell) {
    Set(id, property, Value(type, &cell));
  }

  // Siblings sort by rank, then by id. An instance of the source starts with its id as its rank.
  double rank(InstanceId id) const { return ranks_[id]; }
  void SetRank(InstanceId id, double rank) { ranks_[id] = rank; }

  // Fails if moves made a cycle. `final_ids`, if given, receives each instance's id in the
  // result, or kNoInstance for one that was removed.
  absl::StatusOr<Document> Finish(std::vector<InstanceId>* final_ids = nullptr) &&;

 private:
  struct Edits {
    std::optional<std::string_view> class_name;
    std::vector<NamedValue> properties;  // Sorted by name. An absent value is an erased property.
  };

  Value Copy(Value value);
  bool KeepsItsTable(InstanceId id, const Edits& edits) const;
  absl::StatusOr<NumberedTree> Renumber() const;
  // Adds `rows` of a table to the result. `instances` gives the editor's id for each of them.
  void AddTable(const Table& table, std::span<const uint32_t> rows,
                std::span<const InstanceId> instances, std::span<const InstanceId> final_ids);

  std::shared_ptr<const Document> source_;
  Document result_;
  std::vector<InstanceId> parents_;
  std::vector<double> ranks_;
  std::vector<bool> removed_;
  double next_rank_;
  HashMap<InstanceId, Edits> edits_;
  HashSet<std::string_view> shared_strings_;  // The copies made so far.
};

// Whether values of this column can hold references.
bool CanHoldReferences(std::string_view property, Type type);

// The value of `property` with each reference in it passed through `map`, which never sees
// kNoInstance. Returns `value` itself if it holds no reference, and otherwise a copy in `arena`.
Value MapReferences(std::string_view property, Value value,
                    absl::FunctionRef<InstanceId(InstanceId)> map, Arena& arena);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_EDITOR_H_
