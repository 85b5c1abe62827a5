#include "golden/generate/edits.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/editor.h"
#include "golden/generate/changed_value.h"
#include "golden/generate/edit_probe.h"
#include "golden/generate/random.h"
#include "golden/view/view.h"

namespace gd::inline golden {
namespace {

constexpr std::array<std::string_view, 8> kKindNames = {
    "set", "script_lines", "add", "remove", "duplicate", "rename", "move", "retarget"};
constexpr std::string_view kAddedClasses[] = {"Folder", "StringValue", "Attachment", "PointLight"};
constexpr std::string_view kUniqueIdProperty = "UniqueId";
constexpr int kTriesPerEdit = 30;
constexpr int kFailuresBeforeGivingUp = 100;

// Instances with one label look alike, so edits among them can cancel out.
using Label = std::tuple<std::string_view, std::string_view, uint64_t>;

void EraseUniqueIds(Document& document) {
  for (Table& table : document.tables) {
    std::erase_if(table.columns, [](const Column& c) { return c.name == kUniqueIdProperty; });
  }
}

class Planter {
 public:
  Planter(const View& view, const PlantOptions& options)
      : view_(view),
        document_(view.document()),
        tree_(view.tree()),
        options_(options),
        random_(options.seed),
        editor_(view.shared_document()),
        states_(tree_.size()),
        max_subtree_size_(
            std::clamp<uint64_t>(tree_.size() / (4ULL * options.edit_count + 1), 4, 500)) {
    Survey();
  }

  void PlantAll() {
    for (int failures = 0;
         edits_.size() < options_.edit_count && failures < kFailuresBeforeGivingUp;) {
      const EditKind kind = options_.kinds.empty()
                                ? static_cast<EditKind>(random_.Below(kKindNames.size()))
                                : random_.Pick(options_.kinds);
      int tries = 0;
      while (tries < kTriesPerEdit && !Plant(kind)) ++tries;
      failures = tries < kTriesPerEdit ? 0 : failures + 1;
    }
  }

  absl::StatusOr<Planting> Finish() && {
    if (options_.shuffle_siblings) {
      for (InstanceId id = 0; id < editor_.instance_count(); ++id) {
        editor_.SetRank(id, static_cast<double>(random_.Bits() >> 11));
      }
    }
    if (options_.renumber_referents) {
      for (std::string_view& referent : editor_.extras().xml_referents) {
        const std::array halves = {random_.Bits(), random_.Bits()};
        referent = editor_.arena().Copy(Formatted("RBX%016X%016X", halves[0], halves[1]));
      }
    }
    Planting planting{view_.shared_document(), nullptr, std::move(edits_)};
    GD_ASSIGN_OR_RETURN(Document edited, std::move(editor_).Finish(&planting.new_ids));
    for (PlantedEdit& edit : planting.edits) {
      if (edit.new_id != kNoInstance) edit.new_id = planting.new_ids[edit.new_id];
    }
    planting.new_ids.resize(tree_.size());
    planting.new_document = std::make_shared<Document>(std::move(edited));
    return planting;
  }

 private:
  struct State {
    bool allowed = false;  // Shown, and passed by the caller.
    bool stock = false;    // Studio makes it, and whether it shows depends on what it holds.
    bool edited = false;
    bool frozen = false;    // In a subtree that is removed or copied.
    bool involved = false;  // An edit relies on it or on something below it.
  };

  void Survey() {
    for (const Table& table : document_.tables) {
      const bool stock = IsStockClass(table.class_name);
      for (const InstanceId id : table.instances) states_[id].stock = stock;
    }
    std::vector<bool> is_script(document_.tables.size());
    for (size_t i = 0; i < is_script.size(); ++i) {
      const Column* source = document_.tables[i].Find("Source");
      is_script[i] = source != nullptr && IsString(source->type);
    }
    for (InstanceId id = 0; id < tree_.size(); ++id) {
      states_[id].allowed = view_.shown(id) && (!options_.may_touch || options_.may_touch(id));
      if (!states_[id].allowed) continue;
      candidates_.push_back(id);
      if (is_script[document_.locations[id].table]) scripts_.push_back(id);
    }
    for (const Reference& reference : view_.references()) {
      by_target_.emplace_back(reference.target, reference.source);
      if (states_[reference.source].allowed) referrers_.push_back(reference.source);
    }
    std::ranges::sort(by_target_);
  }

  Label LabelOf(InstanceId id) const {
    if (id == kNoInstance) return {};
    return {view_.class_name(id), view_.name(id), view_.content_hash(id).low};
  }
  // A removal and an addition of one class under one parent read as one changed instance.
  static Label Vacancy(InstanceId parent, std::string_view class_name) {
    return {class_name, "", parent};
  }
  Label VacancyOf(InstanceId id) const { return Vacancy(tree_.parent(id), view_.class_name(id)); }
  InstanceId Draw(const std::vector<InstanceId>& ids) {
    return ids.empty() ? kNoInstance : random_.Pick(ids);
  }
  bool Usable(InstanceId id) const {
    return id == kNoInstance || (states_[id].allowed && !states_[id].frozen);
  }
  bool Editable(InstanceId id) const {
    return id != kNoInstance && Usable(id) && !states_[id].stock && !states_[id].edited;
  }
  bool CanTakeWhole(InstanceId id) const {
    if (!Editable(id) || tree_.descendant_count(id) >= max_subtree_size_) return false;
    return std::all_of(states_.begin() + id, states_.begin() + tree_.end(id),
                       [](const State& state) { return state.allowed && !state.stock; });
  }
  void Involve(InstanceId id) {
    for (; id != kNoInstance && !states_[id].involved; id = tree_.parent(id)) {
      states_[id].involved = true;
    }
  }
  void Freeze(InstanceId root) {
    for (InstanceId id = root; id < tree_.end(root); ++id) states_[id].frozen = true;
  }

  // Notes that an instance labelled `gone` leaves and one labelled `come` appears, unless that
  // would undo part of an earlier edit.
  bool Exchange(const std::optional<Label>& gone, const std::optional<Label>& come) {
    if ((gone && come_.contains(*gone)) || (come && gone_.contains(*come))) return false;
    if (gone) gone_.insert(*gone);
    if (come) come_.insert(*come);
    return true;
  }

  bool Record(EditKind kind, InstanceId old_id, InstanceId new_id, std::string property = "") {
    if (old_id != kNoInstance) states_[old_id].edited = true;
    Involve(old_id);
    edits_.push_back({kind, old_id, new_id, std::move(property)});
    return true;
  }

  std::string_view FreshName(std::string_view stem) {
    return scratch_.Copy(Concat(stem, random_.Below(10'000), "_", edits_.size() + 1));
  }

  bool Plant(EditKind kind) {
    switch (kind) {
      case EditKind::kSet:
        return PlantSet(Draw(candidates_));
      case EditKind::kScriptLines:
        return PlantScriptLines(Draw(scripts_));
      case EditKind::kAdd:
        return PlantAdd(Draw(candidates_));
      case EditKind::kRemove:
        return PlantRemove(Draw(candidates_));
      case EditKind::kDuplicate:
        return PlantDuplicate(Draw(candidates_));
      case EditKind::kRename:
        return PlantRename(Draw(candidates_));
      case EditKind::kMove:
        return PlantMove(Draw(candidates_));
      case EditKind::kRetarget:
        return PlantRetarget(Draw(referrers_));
    }
    return false;
  }

  bool SetIfShown(EditKind kind, InstanceId id, NamedValue change) {
    if (!change.value) return false;
    std::optional<ShownChange> shown = ProbeChange(document_, id, change);
    if (!shown || !Exchange(LabelOf(id),
                            Label{view_.class_name(id), view_.name(id), shown->content_hash.low})) {
      return false;
    }
    editor_.Set(id, change.name, change.value);
    return Record(kind, id, id, std::move(shown->property));
  }

  Value WithNewAttribute(InstanceId id) {
    const Value blob = document_.Find(id, kAttributesProperty);
    if (blob && !IsString(blob.type())) return {};
    Attributes attributes;
    if (blob) DecodeAttributes(blob.bytes(), scratch_, attributes);
    attributes.entries.push_back({FreshName("Level"), Store(scratch_, Type::kDouble, 1.5)});
    return Store(scratch_, blob ? blob.type() : Type::kBinaryString,
                 EncodeAttributes(attributes, scratch_));
  }

  bool PlantSet(InstanceId id) {
    if (!Editable(id)) return false;
    const Table& table = document_.table_of(id);
    if (table.columns.empty() || random_.Percent(3)) {
      return SetIfShown(EditKind::kSet, id, {kAttributesProperty, WithNewAttribute(id)});
    }
    const Column& column = DrawColumn(table, random_);
    const uint32_t row = document_.locations[id].row;
    return SetIfShown(EditKind::kSet, id,
                      {column.name, ChangedValue(table, column, row, random_, scratch_)});
  }

  bool PlantScriptLines(InstanceId id) {
    if (!Editable(id)) return false;
    const Value source = document_.Find(id, "Source");
    const std::string_view changed = ChangedSource(source.bytes(), random_, scratch_);
    return SetIfShown(EditKind::kScriptLines, id, {"Source", Value(source.type(), &changed)});
  }

  bool PlantAdd(InstanceId parent) {
    if (!Usable(parent) || (parent == kNoInstance && options_.may_touch)) return false;
    const std::string_view class_name = random_.Pick(kAddedClasses);
    if (!Exchange(std::nullopt, Vacancy(parent, class_name))) return false;
    const InstanceId id = editor_.Add(parent, class_name);
    editor_.Set(id, "Name", Type::kString, FreshName("Added"));
    Involve(parent);
    return Record(EditKind::kAdd, kNoInstance, id);
  }

  bool PlantRemove(InstanceId id) {
    if (!CanTakeWhole(id) || states_[id].involved) return false;
    // Removing also clears the references to the subtree, which changes their sources.
    const auto first = std::ranges::lower_bound(by_target_, std::pair{id, InstanceId{0}});
    const auto last = std::ranges::lower_bound(by_target_, std::pair{tree_.end(id), InstanceId{0}});
    const auto is_free = [&](const auto& pair) { return Editable(pair.second); };
    if (!std::all_of(first, last, is_free) || !Exchange(LabelOf(id), std::nullopt) ||
        !Exchange(VacancyOf(id), std::nullopt)) {
      return false;
    }
    for (auto pair = first; pair != last; ++pair) {
      states_[pair->second].edited = true;
      Involve(pair->second);
    }
    Freeze(id);
    editor_.Remove(id);
    return Record(EditKind::kRemove, id, kNoInstance);
  }

  bool PlantDuplicate(InstanceId root) {
    if (!CanTakeWhole(root) || states_[root].involved || !Usable(tree_.parent(root)) ||
        !Exchange(std::nullopt, LabelOf(root)) || !Exchange(std::nullopt, VacancyOf(root))) {
      return false;
    }
    const InstanceId copy_root = editor_.instance_count();
    const auto copy_of = [&](InstanceId id) {
      return tree_.Contains(root, id) ? copy_root + (id - root) : id;
    };
    for (InstanceId id = root; id < tree_.end(root); ++id) {
      const InstanceId copy = editor_.Add(copy_of(tree_.parent(id)), document_.class_name(id));
      for (const auto& [name, value] : editor_.Properties(id)) {
        editor_.Set(copy, name, MapReferences(name, value, copy_of, scratch_));
      }
      if (view_.unique_id(id) != nullptr) {
        editor_.Set(copy, kUniqueIdProperty, Type::kUniqueId,
                    UniqueId{random_.Bits() >> 1, view_.unique_id(id)->time, id});
      }
    }
    Freeze(root);
    return Record(EditKind::kDuplicate, root, copy_root);
  }

  bool PlantRename(InstanceId id) {
    if (!Editable(id) || !Exchange(LabelOf(id), std::nullopt)) return false;
    editor_.Set(id, "Name", Type::kString, FreshName("Renamed"));
    return Record(EditKind::kRename, id, id);
  }

  bool PlantMove(InstanceId id) {
    const InstanceId parent = Draw(candidates_);
    if (!CanTakeWhole(id) || !Usable(parent) || LabelOf(parent) == LabelOf(tree_.parent(id))) {
      return false;
    }
    for (InstanceId above = parent; above != kNoInstance; above = editor_.parent(above)) {
      if (above == id) return false;
    }
    if (!Exchange(LabelOf(id), LabelOf(id))) return false;
    editor_.Move(id, parent);
    Involve(parent);
    return Record(EditKind::kMove, id, id);
  }

  bool PlantRetarget(InstanceId id) {
    if (!Editable(id)) return false;
    std::vector<NamedValue> references = editor_.Properties(id);
    std::erase_if(references, [](const NamedValue& property) {
      return property.value.type() != Type::kRef || property.value.as<InstanceId>() == kNoInstance;
    });
    if (references.empty()) return false;
    const auto [name, value] = random_.Pick(references);
    const InstanceId old_target = value.as<InstanceId>();
    // The new target is of the old one's class, and usually close to it.
    const InstanceId target = random_.Percent(50)
                                  ? old_target + static_cast<InstanceId>(random_.Between(-10, 10))
                                  : Draw(candidates_);
    if (target >= tree_.size() || !Usable(target) || LabelOf(target) == LabelOf(old_target) ||
        view_.class_name(target) != view_.class_name(old_target)) {
      return false;
    }
    std::optional<ShownChange> shown = ProbeChange(document_, id, {name, ZeroValue(Type::kRef)});
    if (!shown || !Exchange(LabelOf(old_target), LabelOf(target))) return false;
    editor_.Set(id, name, Type::kRef, target);
    Involve(target);
    return Record(EditKind::kRetarget, id, id, std::move(shown->property));
  }

  const View& view_;
  const Document& document_;
  const Tree& tree_;
  const PlantOptions& options_;
  Random random_;
  DocumentEditor editor_;
  Arena scratch_;
  std::vector<State> states_;
  uint64_t max_subtree_size_;
  std::vector<InstanceId> candidates_, scripts_, referrers_;
  std::vector<std::pair<InstanceId, InstanceId>> by_target_;  // Target and source, sorted.
  HashSet<Label> gone_, come_;
  std::vector<PlantedEdit> edits_;  // With the editor's ids until Finish().
};

}  // namespace

std::string_view EditKindName(EditKind kind) { return kKindNames[static_cast<size_t>(kind)]; }

absl::StatusOr<Planting> PlantEdits(std::shared_ptr<const Document> document,
                                    const PlantOptions& options) {
  if (options.remove_unique_ids) {
    GD_ASSIGN_OR_RETURN(Document copy, DocumentEditor(std::move(document)).Finish());
    EraseUniqueIds(copy);
    document = std::make_shared<Document>(std::move(copy));
  }
  GD_ASSIGN_OR_RETURN(const auto view, View::Create(std::move(document), {}));
  Planter planter(*view, options);
  planter.PlantAll();
  return std::move(planter).Finish();
}

}  // namespace gd::inline golden
