#include "testing/fuzz/random_edits.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/attributes.h"
#include "codec/model/editor.h"
#include "golden/generate/changed_value.h"
#include "golden/generate/values.h"
#include "golden/schema/schema.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

constexpr uint32_t kMostInstances = 48;

// Those with noise, migrations, coupled properties or stock children, and one that is unknown.
constexpr std::string_view kClasses[] = {
    "Part",          "Model",           "Folder",        "Script",         "Weld",
    "ObjectValue",   "StringValue",     "MeshPart",      "UnionOperation", "TextLabel",
    "ImageLabel",    "Decal",           "Sound",         "UICorner",       "ScreenGui",
    "BodyColors",    "CharacterMesh",   "PackageLink",   "Workspace",      "Camera",
    "Terrain",       "Lighting",        "ServerStorage", "StarterPlayer",  "StarterPlayerScripts",
    "InsertService", "ParticleEmitter", "Odd thing"};
constexpr std::string_view kNames[] = {"Part", "Door", "Wheel", "InsertionHash",
                                       "GoldendiffConflicts"};
constexpr std::string_view kAttributeNames[] = {"Speed", "Owner", "RBX_Migrated", "two words"};
constexpr Type kAttributeTypes[] = {Type::kDouble, Type::kRef,    Type::kString,  Type::kBool,
                                    Type::kFloat,  Type::kCFrame, Type::kEnumItem};

// Of types that the generators have values of.
const std::vector<PropertySchema>& SettableProperties(std::string_view class_name) {
  static std::map<std::string, std::vector<PropertySchema>> by_class;
  const auto [entry, is_new] = by_class.try_emplace(std::string(class_name));
  if (!is_new) return entry->second;
  for (const PropertySchema& property : ClassSchema(class_name).Properties()) {
    if ((property.saved || property.migration != Migration::kNone) &&
        property.name != kAttributesProperty &&
        std::ranges::count(TypeHomes(), property.type, &TypeHome::type) > 0) {
      entry->second.push_back(property);
    }
  }
  return entry->second;
}

class RandomEditor {
 public:
  RandomEditor(std::shared_ptr<const Document> document, Random& random)
      : editor_(std::move(document)), random_(random) {}

  Document Run() && {
    using Self = RandomEditor;
    static constexpr void (Self::* kEdits[])(InstanceId) = {
        &Self::AddChild, &Self::Remove,      &Self::Move,         &Self::Duplicate,
        &Self::Rename,   &Self::ChangeClass, &Self::Reorder,      &Self::Drag,
        &Self::SetKnown, &Self::SetUnknown,  &Self::ChangeValue,  &Self::EditSource,
        &Self::SetTags,  &Self::SetUniqueId, &Self::SetAttribute, &Self::SetMetadata};
    while (random_.Below(0) != 0) {
      const auto edit = random_.Pick(kEdits);
      const InstanceId id = InstanceOrNone();
      if (id == kNoInstance) {
        AddChild(id);
      } else {
        (this->*edit)(id);
      }
    }
    return Must(std::move(editor_).Finish());
  }

 private:
  InstanceId InstanceOrNone() {
    return static_cast<InstanceId>(random_.Below(editor_.instance_count() + 1)) - 1;
  }

  bool Contains(InstanceId root, InstanceId id) const {
    while (id != root && id != kNoInstance) id = editor_.parent(id);
    return id == root;
  }

  std::string_view TextOf(InstanceId id, std::string_view property) const {
    const Value value = editor_.Find(id, property);
    return value && IsString(value.type()) ? value.bytes() : std::string_view();
  }

  Value ValueOf(Type type) {
    return type == Type::kRef ? Store(arena_, type, InstanceOrNone())
                              : RandomValue(type, random_, arena_);
  }

  void AddChild(InstanceId parent) {
    if (editor_.instance_count() >= kMostInstances) return;
    const std::string_view class_name = random_.Pick(kClasses);
    editor_.Set(editor_.Add(parent, class_name), "Name", Type::kString, class_name);
  }

  void Remove(InstanceId id) { editor_.Remove(id); }

  void Move(InstanceId id) {
    const InstanceId parent = InstanceOrNone();
    if (!Contains(id, parent)) editor_.Move(id, parent);
  }

  void Duplicate(InstanceId root) {
    const uint32_t count = editor_.instance_count();
    if (count >= kMostInstances) return;
    std::vector<InstanceId> copies(count, kNoInstance);
    for (InstanceId id = 0; id < count; ++id) {
      if (Contains(root, id)) copies[id] = editor_.Add(kNoInstance, editor_.class_name(id));
    }
    const auto map = [&](InstanceId id) {
      return id == kNoInstance || copies[id] == kNoInstance ? id : copies[id];
    };
    for (InstanceId id = 0; id < count; ++id) {
      if (copies[id] == kNoInstance) continue;
      editor_.Move(copies[id], map(editor_.parent(id)));
      for (const auto& [name, value] : editor_.Properties(id)) {
        editor_.Set(copies[id], name, MapReferences(name, value, map, arena_));
      }
    }
  }

  void Rename(InstanceId id) {
    editor_.Set(id, "Name", Type::kString,
                random_.Percent(25) ? random_.Pick(AwkwardStrings()) : random_.Pick(kNames));
  }

  void ChangeClass(InstanceId id) { editor_.SetClass(id, random_.Pick(kClasses)); }

  void Reorder(InstanceId id) { editor_.SetRank(id, random_.Between(0, kMostInstances) - 0.5); }

  // Moves the parts of a subtree together, and may give them a quarter turn.
  void Drag(InstanceId root) {
    const auto distance = static_cast<float>(random_.Between(0, 3));
    const bool turns = random_.Percent(50);
    for (InstanceId id = 0; id < editor_.instance_count(); ++id) {
      const Value value = editor_.Find(id, "CFrame");
      if (!value || value.type() != Type::kCFrame || !Contains(root, id)) continue;
      CFrame frame = value.as<CFrame>();
      if (turns) {
        const auto& [x, y, z] = value.as<CFrame>().position;
        const auto& r = value.as<CFrame>().rotation;
        frame = {{z, y, -x}, {r[6], r[7], r[8], r[3], r[4], r[5], -r[0], -r[1], -r[2]}};
      }
      frame.position.x += distance;
      editor_.Set(id, "CFrame", Type::kCFrame, frame);
    }
  }

  void SetKnown(InstanceId id) {
    const PropertySchema& property = random_.Pick(SettableProperties(editor_.class_name(id)));
    const std::string_view name = random_.Percent(10) ? property.name : property.saved_name;
    editor_.Set(id, name, ValueOf(property.type));
  }

  // A property of some other class.
  void SetUnknown(InstanceId id) {
    const TypeHome& home = random_.Pick(TypeHomes());
    // A diff takes empty text in place of a reference for a Content that lost its target.
    const Value old_value = editor_.Find(id, home.property);
    if (old_value && old_value.type() == Type::kRef && IsString(home.type)) return;
    editor_.Set(id, home.property, ValueOf(home.type));
  }

  void ChangeValue(InstanceId id) {
    const std::vector<NamedValue> properties = editor_.Properties(id);
    if (properties.empty()) return;
    const auto& [name, value] = random_.Pick(properties);
    const bool erases = random_.Percent(25) || name == kAttributesProperty;
    editor_.Set(id, name, erases ? Value() : ValueOf(value.type()));
  }

  void EditSource(InstanceId id) {
    editor_.Set(id, "Source", Type::kProtectedString,
                ChangedSource(TextOf(id, "Source"), random_, arena_));
  }

  void SetTags(InstanceId id) {
    std::vector<std::string_view> tags = DecodeTags(TextOf(id, kTagsProperty));
    const std::string_view tag = random_.Pick(kNames);
    if (std::erase(tags, tag) == 0) tags.push_back(tag);
    editor_.Set(id, kTagsProperty, Type::kBinaryString, EncodeTags(tags, arena_));
  }

  void SetUniqueId(InstanceId id) {
    editor_.Set(id, "UniqueId", Type::kUniqueId, UniqueId{random_.Below(8), 0, 0});
  }

  void SetAttribute(InstanceId id) {
    Attributes attributes;
    DecodeAttributes(TextOf(id, kAttributesProperty), arena_, attributes);
    const std::string_view name = random_.Pick(kAttributeNames);
    std::erase_if(attributes.entries, [&](const NamedValue& entry) { return entry.name == name; });
    if (!random_.Percent(20)) {
      attributes.entries.push_back({name, ValueOf(random_.Pick(kAttributeTypes))});
    }
    editor_.Set(id, kAttributesProperty, Type::kBinaryString, EncodeAttributes(attributes, arena_));
  }

  void SetMetadata(InstanceId /*id*/) {
    Document& extras = editor_.extras();
    const std::string_view text = random_.Pick(kNames);
    if (random_.Percent(50)) {
      extras.metadata.assign(random_.Below(2), {"ExplicitAutoJoints", text});
    } else {
      extras.unknown_chunks.assign(random_.Below(3), {"SIGN", text});
    }
  }

  DocumentEditor editor_;
  Random& random_;
  Arena arena_;
};

}  // namespace

std::shared_ptr<const Document> RandomlyEdited(std::shared_ptr<const Document> document,
                                               Random& random) {
  return std::make_shared<Document>(RandomEditor(std::move(document), random).Run());
}

}  // namespace gd::inline harness
