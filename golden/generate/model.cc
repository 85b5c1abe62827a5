#include "golden/generate/model.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/builder.h"
#include "golden/generate/property_list.h"
#include "golden/generate/script.h"
#include "golden/generate/values.h"

namespace gd::inline golden {
namespace {

constexpr std::string_view kPlainClasses[] = {
    "Part", "Part", "Part", "Model", "Folder", "Weld", "ObjectValue", "StringValue", "Script"};
constexpr std::string_view kPlainNames[] = {"Door", "Wheel", "Body"};

// EnumItem and TweenInfo have no home, being only attributes.
std::vector<Type> AttributeTypes() {
  std::vector<Type> types = {Type::kEnumItem, Type::kTweenInfo};
  for (const TypeHome& home : TypeHomes()) {
    if (IsAttributeType(home.type) && (!IsString(home.type) || home.type == Type::kString)) {
      types.push_back(home.type);
    }
  }
  return types;
}

class ModelMaker {
 public:
  ModelMaker(Random& random, const ModelOptions& options)
      : random_(random),
        wild_(options.wild),
        count_(options.max_instances == 0
                   ? 0
                   : 1 + static_cast<uint32_t>(random.Below(options.max_instances))) {}

  Document Make() && {
    std::vector<InstanceId> open = {kNoInstance};
    while (builder_.instance_count() < count_) {
      while (open.size() > 1 && random_.Percent(52)) open.pop_back();
      PropertyList properties;
      const std::string_view class_name =
          wild_ && random_.Percent(80) ? MakeWild(properties) : MakePlain(properties);
      open.push_back(builder_.Add(open.back(), class_name, properties.values()));
    }
    return std::move(builder_).Finish();
  }

 private:
  InstanceId Target() {
    return random_.Percent(85) ? static_cast<InstanceId>(random_.Below(count_)) : kNoInstance;
  }
  float SmallNumber() { return static_cast<float>(random_.Between(1, 4)); }

  std::string_view MakePlain(PropertyList& properties) {
    const std::string_view class_name = random_.Pick(kPlainClasses);
    properties.SetString("Name", random_.Percent(40) ? random_.Pick(kPlainNames) : class_name);
    if (class_name == "Part") {
      properties.Set("Anchored", Type::kBool, random_.Percent(50));
      properties.Set("CFrame", Type::kCFrame, CFrame{{SmallNumber(), 0, SmallNumber()}});
      properties.Set("size", Type::kVector3, Vector3{SmallNumber(), 1, 2});
      if (random_.Percent(30)) properties.Set("Transparency", Type::kFloat, SmallNumber() / 4);
    } else if (class_name == "Weld") {
      properties.Set("Part0", Type::kRef, Target());
      properties.Set("Part1", Type::kRef, Target());
    } else if (class_name == "ObjectValue") {
      properties.Set("Value", Type::kRef, Target());
    } else if (class_name == "StringValue") {
      properties.SetString("Value", random_.Pick(kPlainNames));
    } else if (class_name == "Script") {
      const std::string source = GenerateScript(random_, random_.Between(1, 12));
      properties.SetString("Source", builder_.arena().Copy(source), Type::kProtectedString);
    }
    return class_name;
  }

  Value WildValue(Type type) {
    Arena& arena = builder_.arena();
    if (type == Type::kRef) return Store(arena, type, Target());
    if (type == Type::kContent && random_.Percent(20)) {
      const auto target = static_cast<InstanceId>(random_.Below(count_));
      return Store(arena, type, Content{.kind = Content::kObject, .object = target});
    }
    return RandomValue(type, random_, arena);
  }

  std::string_view MakeWild(PropertyList& properties) {
    Arena& arena = builder_.arena();
    const TypeHome& home = random_.Pick(TypeHomes());
    properties.Set("Name", RandomValue(Type::kString, random_, arena));
    properties.Set(home.property, WildValue(home.type));
    if (random_.Percent(30)) {
      Attributes attributes;
      for (int count = random_.Between(1, 3); count > 0; --count) {
        const std::string_view name = arena.Copy(Concat(random_.Pick(AwkwardStrings()), count));
        attributes.entries.push_back({name, WildValue(random_.Pick(attribute_types_))});
      }
      properties.SetString(kAttributesProperty, EncodeAttributes(attributes, arena),
                           Type::kBinaryString);
    }
    if (random_.Percent(20)) {
      const std::string_view tags[] = {random_.Pick(kPlainNames), random_.Pick(AwkwardStrings())};
      properties.SetString(kTagsProperty, EncodeTags(tags, arena),
                           random_.Percent(50) ? Type::kSharedString : Type::kBinaryString);
    }
    return home.class_name;
  }

  Random& random_;
  bool wild_;
  uint32_t count_;
  std::vector<Type> attribute_types_ = AttributeTypes();
  DocumentBuilder builder_;
};

// A folder with one child for each value.
EdgeCaseModel ListModel(std::string_view name, std::string_view class_name,
                        std::string_view property, std::span<const Value> values,
                        DocumentBuilder builder) {
  const InstanceId root =
      builder.Add(kNoInstance, "Folder", PropertyList().SetString("Name", name).values());
  for (size_t i = 0; i < values.size(); ++i) {
    PropertyList properties;
    properties.SetString("Name", builder.arena().Copy(Concat("Case", i + 1)));
    builder.Add(root, class_name, properties.Set(property, values[i]).values());
  }
  return {std::string(name), std::move(builder).Finish()};
}

std::vector<Value> EdgeValuesWithTargets(Type type, Arena& arena) {
  std::vector<Value> values = EdgeValues(type, arena);
  if (type == Type::kRef) {
    // The parent, an earlier sibling, a later one, and itself.
    values.resize(1);
    for (const InstanceId target : {0U, 1U, 5U, 5U}) values.push_back(Store(arena, type, target));
  }
  return values;
}

}  // namespace

Document GenerateModel(Random& random, const ModelOptions& options) {
  return ModelMaker(random, options).Make();
}

std::vector<EdgeCaseModel> EdgeCaseModels() {
  std::vector<EdgeCaseModel> models;
  for (const auto& [type, class_name, property] : TypeHomes()) {
    DocumentBuilder builder;
    const std::vector<Value> values = EdgeValuesWithTargets(type, builder.arena());
    models.push_back(ListModel(TypeName(type), class_name, property, values, std::move(builder)));
  }

  DocumentBuilder names;
  const std::vector<Value> strings = EdgeValues(Type::kString, names.arena());
  models.push_back(ListModel("Names", "Folder", "Name", strings, std::move(names)));

  DocumentBuilder attributes;
  Arena& arena = attributes.arena();
  std::vector<Value> blobs;
  for (const Type type : AttributeTypes()) {
    for (const Value value : EdgeValuesWithTargets(type, arena)) {
      const Attributes one = {.entries = {{TypeName(type), value}}};
      blobs.push_back(Store(arena, Type::kBinaryString, EncodeAttributes(one, arena)));
    }
  }
  models.push_back(
      ListModel("Attributes", "Folder", kAttributesProperty, blobs, std::move(attributes)));
  return models;
}

}  // namespace gd::inline golden
