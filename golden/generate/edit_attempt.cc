#include "golden/generate/edit_attempt.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "golden/generate/changed_value.h"
#include "golden/generate/edit_probe.h"
#include "golden/generate/script.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"

namespace gd::inline golden {
namespace {

constexpr uint32_t kLargestCopiedSubtree = 500;
constexpr std::string_view kPopularNames[] = {"Remotes", "Config"};
constexpr std::string_view kInsertedClasses[] = {"Folder", "Folder", "ModuleScript", "StringValue",
                                                 "Part",   "Part",   "Part"};
constexpr std::pair<std::string_view, std::string_view> kClassChanges[] = {
    {"Script", "ModuleScript"},  {"LocalScript", "Script"},     {"ModuleScript", "Script"},
    {"Part", "WedgePart"},       {"WedgePart", "Part"},         {"Model", "Folder"},
    {"Folder", "Model"},         {"TextLabel", "TextButton"},   {"TextButton", "TextLabel"},
    {"Frame", "ScrollingFrame"}, {"ImageLabel", "ImageButton"}, {"PointLight", "SpotLight"},
    {"Weld", "Motor6D"},         {"Decal", "Texture"}};
// The cosine and sine of 90, 180, 45 and 15 degrees, which no library may round differently.
constexpr std::pair<double, double> kTurns[] = {{0, 1},
                                                {-1, 0},
                                                {0.7071067811865476, 0.7071067811865476},
                                                {0.9659258262890683, 0.25881904510252074}};
constexpr double kScales[] = {0.5, 0.8, 1.25, 2};

ToolMotion DragBetween(const Vector3& from, const Vector3& to) {
  return {.shift = {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z}};
}

}  // namespace

bool EditAttempt::IsA(InstanceId id, std::string_view class_name) const {
  return id != kNoInstance && ClassSchema(document_.class_name(id)).IsA(class_name);
}

bool EditAttempt::IsContainer(InstanceId id) const { return IsA(id, "Model") || IsA(id, "Folder"); }

bool EditAttempt::IsSmall(InstanceId id) const {
  return tree_.descendant_count(id) < kLargestCopiedSubtree &&
         std::ranges::none_of(
             tree_.children(id),
             [&](InstanceId child) { return document_.class_name(child) == "Terrain"; });
}

// Absent for an instance that the tools cannot move.
std::optional<Vector3> EditAttempt::ToolPosition(InstanceId id) const {
  if (!IsA(id, "BasePart") && !IsA(id, "Model")) return std::nullopt;
  return FirstPartPosition(document_, id);
}

std::string_view EditAttempt::NewName() {
  return aimed_ ? random_.Pick(kPopularNames)
                : editor().arena().Copy(Concat("Item", random_.Below(100'000)));
}

std::vector<InstanceId> EditAttempt::Siblings(InstanceId id, bool namesakes_only) const {
  std::vector<InstanceId> siblings;
  for (const InstanceId other : tree_.children(tree_.parent(id))) {
    if (other == id || !std::ranges::binary_search(editable_, other)) continue;
    if (!namesakes_only || (document_.class_name(other) == document_.class_name(id) &&
                            document_.name(other) == document_.name(id))) {
      siblings.push_back(other);
    }
  }
  return siblings;
}

// Another parent for the instance: a container, or one of the class that its parent has.
InstanceId EditAttempt::DrawDestination(InstanceId id) {
  const InstanceId parent = tree_.parent(id);
  for (int tries = 0; tries < 20; ++tries) {
    const InstanceId other = random_.Pick(editable_);
    if (other == parent || tree_.Contains(id, other)) continue;
    if (IsContainer(other) || IsA(parent, document_.class_name(other))) return other;
  }
  return kNoInstance;
}

// A click on a part often selects the model around it.
InstanceId EditAttempt::DrawSelection(InstanceId id) {
  const InstanceId parent = tree_.parent(id);
  const bool in_model = IsA(parent, "Model") && std::ranges::binary_search(editable_, parent);
  return in_model && random_.Percent(40) ? parent : id;
}

ToolMotion EditAttempt::DrawDrag() {
  ToolMotion drag;
  const double distance = random_.Between(1, 16) * random_.Pick(std::array{0.25, 1.0, -1.0, 30.0});
  drag.shift[random_.Below(3)] = distance;
  return drag;
}

// The value is absent if the draw found nothing that the Properties window can change.
NamedValue EditAttempt::DrawPropertyChange(InstanceId id) {
  const Table& table = document_.table_of(id);
  for (int tries = 0; tries < 8 && !table.columns.empty(); ++tries) {
    const Column& column = DrawColumn(table, random_);
    const std::optional<PropertySchema> schema = ClassSchema(table.class_name).Find(column.name);
    if (!schema || !schema->readable || column.name == "ScaleFactor") continue;
    if (column.name == "CFrame" && IsA(id, "BasePart")) continue;  // That is a drag.
    Value value =
        ChangedValue(table, column, document_.locations[id].row, random_, editor().arena());
    if (value && value.type() == Type::kColor3uint8) {
      Color3uint8 color = value.as<Color3uint8>();
      color.g ^= 128;  // A change of one step would be drift.
      value = Store(editor().arena(), value.type(), color);
    }
    if (value && ProbeChange(document_, id, {column.name, value})) return {column.name, value};
  }
  return {};
}

NamedValue EditAttempt::DrawSourceChange(InstanceId id) {
  const Value source = document_.Find(id, "Source");
  if (!source || !IsString(source.type())) return {};
  Arena& arena = editor().arena();
  return {"Source", Store(arena, source.type(), ChangedSource(source.bytes(), random_, arena))};
}

std::optional<EditAttempt::Alteration> EditAttempt::DrawAlteration(InstanceId root) {
  if (!IsSmall(root)) return std::nullopt;
  if (ToolPosition(root) && random_.Percent(50)) return Alteration{.drag = DrawDrag()};
  const auto below = static_cast<InstanceId>(random_.Below(tree_.descendant_count(root) + 1));
  const InstanceId id = random_.Percent(50) ? root : root + below;
  NamedValue change = DrawSourceChange(id);
  if (!change.value) change = DrawPropertyChange(id);
  if (!change.value) return std::nullopt;
  return Alteration{.id = id, .change = change};
}

void EditAttempt::Alter(const Alteration& alteration, InstanceId original, InstanceId root) {
  if (alteration.drag) {
    Transform(*alteration.drag, original, root);
    Append(detail_, " (drag)");
    return;
  }
  editor().Set(root + (alteration.id - original), alteration.change.name, alteration.change.value);
  Append(detail_, " (", document_.name(alteration.id), ".", alteration.change.name, ")");
}

void EditAttempt::Transform(const ToolMotion& motion, InstanceId original, InstanceId root) {
  studio_.Transform(motion, original, root);
  if (root != original) return;
  std::vector<InstanceId> ids(tree_.end(root) - root);
  std::iota(ids.begin(), ids.end(), root);
  motions_.emplace_back(motion, std::move(ids));
}

bool EditAttempt::Change(InstanceId id, NamedValue change) {
  if (!change.value) return false;
  editor().Set(id, change.name, change.value);
  Append(detail_, " (", change.name, ")");
  touched_.push_back(target_ = id);
  return true;
}

void EditAttempt::TouchSubtree(InstanceId root) {
  for (InstanceId id = root; id < tree_.end(root); ++id) touched_.push_back(id);
}

bool EditAttempt::Done(InstanceId target) {
  TouchSubtree(target_ = target);
  return true;
}

EditAttempt::Result EditAttempt::Finish() && {
  return {std::move(editor()), target_, std::move(detail_), std::move(touched_),
          std::move(motions_)};
}

bool EditAttempt::Set(InstanceId id) { return Change(id, DrawPropertyChange(id)); }

bool EditAttempt::EditScript(InstanceId id) { return Change(id, DrawSourceChange(id)); }

bool EditAttempt::Rename(InstanceId id) {
  return Change(id, {"Name", Store(editor().arena(), Type::kString, NewName())});
}

bool EditAttempt::Add(InstanceId near) {
  const InstanceId parent = IsContainer(near) || IsA(near, "GuiObject") ? near : tree_.parent(near);
  const bool is_layout = IsA(parent, "GuiObject") && random_.Percent(50);
  const std::string_view class_name = is_layout ? "UIListLayout" : random_.Pick(kInsertedClasses);
  const bool keeps_name = is_layout || (class_name == "Part" && random_.Percent(70));
  const std::string_view name = keeps_name ? class_name : NewName();
  const InstanceId id = studio_.Insert(parent, class_name, name);
  if (is_layout) {
    editor().Set(id, "Padding", Type::kUDim, UDim{0, random_.Between(1, 3)});
  } else if (class_name == "Part") {
    const Vector3 at = FirstPartPosition(document_, parent).value_or(Vector3{});
    const auto offset = [&] { return static_cast<float>(random_.Between(-12, 12)); };
    editor().Set(id, "CFrame", Type::kCFrame, CFrame{{at.x + offset(), at.y + 1, at.z + offset()}});
    editor().Set(id, "size", Type::kVector3, Vector3{4, 1, 2});
  } else if (class_name == "Folder") {
    studio_.Insert(id, "RemoteEvent", Concat("Event", random_.Below(aimed_ ? 4 : 1000)));
  } else {
    editor().Set(id, class_name == "StringValue" ? "Value" : "Source", Type::kString,
                 std::string_view(GenerateStatement(random_)));
  }
  Append(detail_, " (", class_name, " ", name, parent == near ? " in it)" : " beside it)");
  if (parent != kNoInstance) touched_.push_back(parent);
  target_ = near;
  return true;
}

bool EditAttempt::Remove(InstanceId id) {
  if (!IsSmall(id)) return false;
  editor().Remove(id);
  return Done(id);
}

bool EditAttempt::Move(InstanceId id) {
  const InstanceId parent = DrawDestination(id);
  if (parent == kNoInstance) return false;
  editor().Move(id, parent);
  Append(detail_, " to ", PathText(document_, parent));
  touched_.push_back(parent);
  return Done(id);
}

bool EditAttempt::Duplicate(InstanceId id) {
  if (!IsSmall(id)) return false;
  studio_.Paste(id, tree_.parent(id));
  return Done(id);
}

bool EditAttempt::DuplicateAndEditOriginal(InstanceId id) {
  const std::optional<Alteration> alteration = DrawAlteration(id);
  if (!alteration) return false;
  studio_.Paste(id, tree_.parent(id));
  Alter(*alteration, id, id);
  return Done(id);
}

bool EditAttempt::DuplicateAndEditCopy(InstanceId id) {
  const std::optional<Alteration> alteration = DrawAlteration(id);
  if (!alteration) return false;
  Alter(*alteration, id, studio_.Paste(id, tree_.parent(id)));
  return Done(id);
}

bool EditAttempt::BackUpThenEdit(InstanceId id) {
  const std::optional<Alteration> alteration = DrawAlteration(id);
  if (!alteration) return false;
  const InstanceId parent = tree_.parent(id);
  const InstanceId elsewhere = random_.Percent(40) ? DrawDestination(id) : kNoInstance;
  if (elsewhere != kNoInstance) {
    studio_.Paste(id, elsewhere);
    Append(detail_, " to ", PathText(document_, elsewhere));
    touched_.push_back(elsewhere);
  } else if (random_.Percent(50)) {
    studio_.Paste(id, studio_.Insert(parent, "Folder", "Backup"));
    Append(detail_, " to a new folder");
  } else {
    editor().Set(studio_.Paste(id, parent), "Name", Type::kString,
                 std::string_view(Concat(document_.name(id), "_old")));
    Append(detail_, " under another name");
  }
  Alter(*alteration, id, id);
  return Done(id);
}

// Two siblings of one name and class trade their places in the world, or on the screen.
bool EditAttempt::Swap(InstanceId id) {
  const std::vector<InstanceId> namesakes = Siblings(id, /*namesakes_only=*/true);
  if (namesakes.empty()) return false;
  const InstanceId other = random_.Pick(namesakes);
  const std::optional<Vector3> here = ToolPosition(id), there = ToolPosition(other);
  if (here && there) {
    Transform(DragBetween(*here, *there), id, id);
    Transform(DragBetween(*there, *here), other, other);
  } else if (IsA(id, "GuiObject")) {
    editor().Set(id, "Position", document_.Find(other, "Position"));
    editor().Set(other, "Position", document_.Find(id, "Position"));
  } else {
    return false;
  }
  TouchSubtree(other);
  return Done(id);
}

// What comes instead is a newer version of the instance, or a copy of a sibling of its class.
// The copy stands where the removed one stood, or somewhere else.
bool EditAttempt::Replace(InstanceId id) {
  std::vector<InstanceId> others = Siblings(id, /*namesakes_only=*/random_.Percent(70));
  std::erase_if(others, [&](InstanceId other) { return !IsA(other, document_.class_name(id)); });
  const InstanceId source = others.empty() || random_.Percent(30) ? id : random_.Pick(others);
  const std::optional<Alteration> alteration = DrawAlteration(source);
  if (!alteration || !IsSmall(id)) return false;
  const InstanceId copy = studio_.Paste(source, tree_.parent(id));
  const std::optional<Vector3> from = ToolPosition(source), to = ToolPosition(id);
  Append(detail_, source == id ? " by a new version" : " by a sibling's copy");
  if (source != id && from && to && random_.Percent(50)) {
    Transform(DragBetween(*from, *to), source, copy);
    Append(detail_, " in its place");
  } else {
    Alter(*alteration, source, copy);
  }
  editor().Remove(id);
  return Done(id);
}

bool EditAttempt::Drag(InstanceId id) {
  id = DrawSelection(id);
  if (!ToolPosition(id)) return false;
  Transform(DrawDrag(), id, id);
  return Done(id);
}

bool EditAttempt::Turn(InstanceId id) {
  id = DrawSelection(id);
  const std::optional<Vector3> center = ToolPosition(id);
  if (!center) return false;
  const auto [cosine, sine] = random_.Pick(kTurns);
  Transform({.center = *center, .cosine = cosine, .sine = sine}, id, id);
  return Done(id);
}

bool EditAttempt::Scale(InstanceId id) {
  id = DrawSelection(id);
  const std::optional<Vector3> center = ToolPosition(id);
  if (!center) return false;
  Transform({.center = *center, .scale = random_.Pick(kScales)}, id, id);
  return Done(id);
}

bool EditAttempt::Group(InstanceId id) {
  std::vector<InstanceId> members = {id};
  const std::vector<InstanceId> siblings = Siblings(id, /*namesakes_only=*/false);
  for (int more = random_.Between(0, 5); more > 0 && !siblings.empty(); --more) {
    const InstanceId sibling = random_.Pick(siblings);
    if (std::ranges::count(members, sibling) == 0) members.push_back(sibling);
  }
  studio_.Group(members, FirstPartPosition(document_, id).has_value());
  for (const InstanceId member : members) TouchSubtree(member);
  Append(detail_, " and ", members.size() - 1, " more");
  return Done(id);
}

bool EditAttempt::Ungroup(InstanceId id) {
  if (!IsContainer(id) || tree_.descendant_count(id) == 0) return false;
  studio_.Ungroup(id);
  return Done(id);
}

bool EditAttempt::ChangeClass(InstanceId id) {
  for (const auto& [from, to] : kClassChanges) {
    if (from != document_.class_name(id)) continue;
    studio_.ChangeClass(id, to);
    Append(detail_, " to ", to);
    touched_.push_back(target_ = id);
    return true;
  }
  return false;
}

// Dragging an instance out of its parent and back makes it the last child. Plugins can also put
// it anywhere else.
bool EditAttempt::Reorder(InstanceId id) {
  const std::vector<InstanceId> siblings = Siblings(id, /*namesakes_only=*/false);
  if (siblings.empty()) return false;
  const InstanceId passed = random_.Percent(50) ? siblings.back() : random_.Pick(siblings);
  editor().SetRank(id, editor().rank(passed) + (passed > id ? 0.5 : -0.5));
  touched_.push_back(target_ = id);
  return true;
}

}  // namespace gd::inline golden
