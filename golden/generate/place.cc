#include "golden/generate/place.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/builder.h"
#include "golden/generate/class_templates.h"
#include "golden/generate/property_list.h"
#include "golden/generate/random.h"
#include "golden/generate/script.h"

// The weights and quantiles here were counted in 29 real binary files of 264,000 instances.
namespace gd::inline golden {
namespace {

struct Weighted {
  std::string_view name;
  unsigned weight;
};

constexpr Weighted kPartClasses[] = {{"Part", 627}, {"WedgePart", 7}, {"MeshPart", 6}};
constexpr Weighted kPartChildren[] = {{"", 370},         {"SpecialMesh", 82}, {"ManualWeld", 54},
                                      {"Snap", 47},      {"BlockMesh", 21},   {"Texture", 17},
                                      {"BoolValue", 14}, {"StringValue", 6},  {"CylinderMesh", 5},
                                      {"Attachment", 7}, {"Decal", 3},        {"IntValue", 3}};
// The middles of ten bins of equal share. The last bin has a long tail.
constexpr int kModelChildCounts[] = {2, 2, 3, 3, 5, 6, 6, 9, 15, 30};
constexpr int kScriptLineCounts[] = {1, 5, 9, 12, 17, 30, 46, 75, 117, 315};
constexpr unsigned kCopiedModelPercent = 86;

constexpr std::string_view kThings[] = {"Tree",  "House", "Lamp",  "Fence", "Crate", "Tower",
                                        "Bench", "Rock",  "Truck", "Stall", "Gate",  "Bridge"};
constexpr std::string_view kPieces[] = {"Leaf", "Wall", "Roof", "Floor",  "Beam",  "Step",
                                        "Post", "Trim", "Door", "Window", "Wheel", "Handle"};
constexpr std::string_view kLimbs[] = {"Head", "Left Arm", "Right Arm", "Left Leg", "Right Leg"};
constexpr uint32_t kMaterials[] = {256, 256, 256, 272, 512, 816, 848, 1088, 1280};
constexpr std::array<float, 9> kQuarterTurns[] = {{1, 0, 0, 0, 1, 0, 0, 0, 1},
                                                  {0, 0, 1, 0, 1, 0, -1, 0, 0},
                                                  {-1, 0, 0, 0, 1, 0, 0, 0, -1},
                                                  {0, 0, -1, 0, 1, 0, 1, 0, 0}};

float Steps(Random& random, int low, int high, float step) {
  return static_cast<float>(random.Between(low, high)) * step;
}

int FromBins(Random& random, const int (&bins)[10]) {
  const int middle = random.Pick(bins);
  return middle == bins[9] && random.Percent(20) ? middle * random.Between(2, 6) : middle;
}

std::array<float, 9> Rotation(Random& random) {
  if (random.Percent(75)) return random.Pick(kQuarterTurns);
  // A point on the circle without sin and cos, whose last bit differs between platforms.
  const float t = Steps(random, -999, 999, 0.001F);
  const float cosine = (1 - t * t) / (1 + t * t), sine = 2 * t / (1 + t * t);
  return {cosine, 0, sine, 0, 1, 0, -sine, 0, cosine};
}

// What the parts of one model, or of one patch of loose parts, have in common.
struct Style {
  std::string_view part_name;
  std::array<Color3uint8, 3> colors;
  uint32_t material;
  bool anchored;
};

Style RandomStyle(Random& random) {
  Style style{random.Percent(50) ? "Part" : random.Pick(kPieces),
              {},
              random.Pick(kMaterials),
              random.Percent(80)};
  for (Color3uint8& color : style.colors) {
    const uint64_t bits = Random(random.Below(64)).Bits();
    color = {static_cast<uint8_t>(bits), static_cast<uint8_t>(bits >> 8),
             static_cast<uint8_t>(bits >> 16)};
  }
  return style;
}

class PlaceMaker {
 public:
  explicit PlaceMaker(uint64_t seed) : random_(seed), session_(random_.Bits() >> 1) {}

  Document Make(uint32_t count) && {
    // Each service is filled until the instances so far reach its share, in thousandths.
    const auto fill = [&](std::string_view service, uint64_t share, auto add_content) {
      limit_ = static_cast<uint32_t>((uint64_t{count} * share + 999) / 1000);
      const InstanceId root = Add(kNoInstance, service, service);
      while (!full()) (this->*add_content)(root);
    };
    fill("Workspace", 880, &PlaceMaker::AddDistrict);
    fill("ServerStorage", 960, &PlaceMaker::AddDistrict);
    fill("ReplicatedStorage", 988, &PlaceMaker::AddAnimation);
    fill("ServerScriptService", 995, &PlaceMaker::AddModules);
    fill("StarterGui", 1000, &PlaceMaker::AddScreen);
    return std::move(builder_).Finish();
  }

 private:
  bool full() const { return builder_.instance_count() >= limit_; }

  // The list is reused, so whatever is set for one instance of a class must be set for all.
  PropertyList& Template(std::string_view class_name) {
    const auto [entry, is_new] = templates_.try_emplace(class_name);
    if (is_new) entry->second = ClassTemplate(class_name);
    return entry->second;
  }

  // Does nothing once full(), so a half-made model simply ends.
  InstanceId Add(InstanceId parent, std::string_view class_name, std::string_view name) {
    if (full()) return kNoInstance;
    const uint32_t id = builder_.instance_count();
    const UniqueId unique_id{session_ + id / 4096, 100'000'000 + id / 4096 * 977, id + 1};
    PropertyList& list = Template(class_name);
    list.SetString("Name", name).Set("UniqueId", Type::kUniqueId, unique_id);
    return builder_.Add(parent, class_name, list.values());
  }

  std::string_view Numbered(std::string_view stem, uint64_t number) {
    return builder_.arena().Copy(Concat(stem, number));
  }
  std::string_view Asset(Random& random) {
    return Numbered("rbxassetid://", 1'000'000 + random.Below(400) * 7919);
  }
  Vector3 Somewhere() {
    return {Steps(random_, -4000, 4000, 0.5F), Steps(random_, 0, 200, 0.2F),
            Steps(random_, -4000, 4000, 0.5F)};
  }

  void AddScript(InstanceId parent, std::string_view class_name, std::string_view name,
                 Random& random) {
    const std::string source = GenerateScript(random, FromBins(random, kScriptLineCounts));
    Template(class_name).SetString("Source", builder_.arena().Copy(source), Type::kProtectedString);
    Add(parent, class_name, name);
  }

  void AddPartChild(InstanceId part, InstanceId neighbour, Random& random) {
    const std::string_view class_name = random.PickByWeight(kPartChildren).name;
    if (class_name.empty()) return;
    PropertyList& list = Template(class_name);
    if (class_name == "ManualWeld" || class_name == "Snap") {
      if (neighbour == kNoInstance) return;
      list.Set("Part0", Type::kRef, part).Set("Part1", Type::kRef, neighbour);
      list.Set("C0", Type::kCFrame, CFrame{{0, Steps(random, -4, 4, 0.3F), 0}, Rotation(random)});
    } else if (class_name.ends_with("Mesh")) {
      list.Set("Scale", Type::kVector3, Vector3{1, Steps(random, 1, 10, 0.1F), 1});
      if (class_name == "SpecialMesh") list.SetString("MeshId", Asset(random), Type::kContentId);
    } else if (class_name == "Texture" || class_name == "Decal") {
      list.SetString("Texture", Asset(random), Type::kContentId);
      list.Set("Face", Type::kEnum, static_cast<uint32_t>(random.Below(6)));
    } else if (class_name == "Attachment") {
      list.Set("CFrame", Type::kCFrame, CFrame{{Steps(random, -4, 4, 0.25F), 0, 0}});
    } else if (class_name == "BoolValue") {
      list.Set("Value", Type::kBool, random.Percent(50));
    } else if (class_name == "IntValue") {
      list.Set("Value", Type::kInt64, int64_t{random.Between(0, 100)});
    } else {
      list.SetString("Value", random.Pick(kThings));
    }
    Add(part, class_name, class_name.ends_with("Mesh") ? "Mesh" : class_name);
  }

  InstanceId AddPart(InstanceId parent, InstanceId neighbour, const Style& style, Vector3 origin,
                     Random& random) {
    const std::string_view class_name = random.PickByWeight(kPartClasses).name;
    const Vector3 position{origin.x + Steps(random, -40, 40, 0.5F),
                           origin.y + Steps(random, 0, 60, 0.2F),
                           origin.z + Steps(random, -40, 40, 0.5F)};
    PropertyList& list = Template(class_name);
    list.Set("CFrame", Type::kCFrame, CFrame{position, Rotation(random)});
    list.Set("size", Type::kVector3,
             Vector3{Steps(random, 1, 8, 1), Steps(random, 1, 6, 0.4F), Steps(random, 1, 4, 1)});
    list.Set("Color3uint8", Type::kColor3uint8, random.Pick(style.colors));
    list.Set("Transparency", Type::kFloat, random.Percent(6) ? 0.5F : 0.0F);
    list.Set("Material", Type::kEnum, style.material).Set("Anchored", Type::kBool, style.anchored);
    if (class_name == "MeshPart") {
      list.SetString("MeshId", Asset(random), Type::kContentId);
      list.SetString("PhysicalConfigData", CollisionMesh(random.Below(40)), Type::kSharedString);
    }
    const InstanceId part =
        Add(parent, class_name, random.Percent(12) ? random.Pick(kPieces) : style.part_name);
    AddPartChild(part, neighbour, random);
    return part;
  }

  std::string_view CollisionMesh(uint64_t number) {
    std::string_view& mesh = collision_meshes_[number];
    if (mesh.empty()) {
      Random random(number);
      std::string bytes(500 + random.Below(3000), '\0');
      for (char& byte : bytes) byte = static_cast<char>(random.Below(32));
      mesh = builder_.arena().Copy(bytes);
    }
    return mesh;
  }

  InstanceId OpenModel(InstanceId parent, Vector3 origin, Random& random) {
    const InstanceId first_child = builder_.instance_count() + 1;
    PropertyList& list = Template("Model");
    list.Set("PrimaryPart", Type::kRef,
             random.Percent(30) && first_child < limit_ ? first_child : kNoInstance);
    list.Set("WorldPivotData", Type::kOptionalCFrame, OptionalCFrame{{origin}, 1});
    list.SetString(kTagsProperty, random.Percent(10) ? random.Pick(kThings) : "",
                   Type::kBinaryString);
    Attributes attributes;
    const double health = random.Between(1, 10) * 10.0;
    if (random.Percent(10)) attributes.entries.push_back({"Health", {Type::kDouble, &health}});
    list.SetString(kAttributesProperty, EncodeAttributes(attributes, builder_.arena()),
                   Type::kBinaryString);
    return Add(parent, "Model", random.Percent(30) ? "Model" : random.Pick(kThings));
  }

  // One design gives the same model each time, apart from where it stands.
  void AddModel(InstanceId parent, uint64_t design, Vector3 origin) {
    Random random(design);
    std::vector<InstanceId> open = {parent};
    do {
      open.push_back(OpenModel(open.back(), origin, random));
      const Style style = RandomStyle(random);
      InstanceId neighbour = kNoInstance;
      for (int parts = FromBins(random, kModelChildCounts); parts > 0; --parts) {
        neighbour = AddPart(open.back(), neighbour, style, origin, random);
      }
      if (random.Percent(4)) AddScript(open.back(), "Script", "Script", random);
      while (open.size() > 2 && random.Percent(50)) open.pop_back();
    } while (random.Percent(42));
  }

  // Loose parts straight in the service, or models some folders down.
  void AddDistrict(InstanceId service) {
    if (random_.Percent(40)) {
      const Style style = RandomStyle(random_);
      const Vector3 origin = Somewhere();
      InstanceId neighbour = kNoInstance;
      for (int parts = random_.Between(1, 100); parts > 0; --parts) {
        neighbour = AddPart(service, neighbour, style, origin, random_);
      }
      return;
    }
    InstanceId parent = service;
    for (int depth = random_.Percent(50) ? random_.Between(1, 4) : 0; depth > 0; --depth) {
      parent = Add(parent, "Folder", Numbered("Area", random_.Below(1000)));
    }
    for (int models = random_.Between(1, 10); models > 0; --models) {
      if (designs_.empty() || !random_.Percent(kCopiedModelPercent)) {
        designs_.push_back(random_.Bits());
      } else {
        // Builders mostly copy what they made last.
        const uint64_t age = random_.Below(std::min<uint64_t>(designs_.size(), 12));
        std::swap(designs_.back(), designs_[designs_.size() - 1 - age]);
      }
      AddModel(parent, designs_.back(), Somewhere());
    }
  }

  void AddAnimation(InstanceId service) {
    const auto add_pose = [&](InstanceId parent, std::string_view name) {
      Template("Pose").Set("CFrame", Type::kCFrame, CFrame{{}, Rotation(random_)});
      return Add(parent, "Pose", name);
    };
    const InstanceId sequence =
        Add(service, "KeyframeSequence", Numbered("Animation", random_.Below(10'000)));
    for (int frame = 0, frames = random_.Between(2, 30); frame < frames; ++frame) {
      Template("Keyframe").Set("Time", Type::kFloat, static_cast<float>(frame) / 30);
      const InstanceId root = add_pose(Add(sequence, "Keyframe", "Keyframe"), "HumanoidRootPart");
      const InstanceId torso = add_pose(root, "Torso");
      for (const std::string_view limb : kLimbs) add_pose(torso, limb);
    }
  }

  void AddModules(InstanceId service) {
    const std::string_view name = Numbered("System", random_.Below(10'000));
    const InstanceId folder = Add(service, "Folder", name);
    AddScript(folder, "Script", "Main", random_);
    for (int modules = random_.Between(1, 12); modules > 0 && !full(); --modules) {
      AddScript(folder, "ModuleScript", Numbered(random_.Pick(kThings), modules), random_);
    }
  }

  void AddScreen(InstanceId service) {
    const auto add_element = [&](InstanceId parent, std::string_view class_name) {
      PropertyList& list = Template(class_name);
      list.Set("Position", Type::kUDim2,
               UDim2{{Steps(random_, 0, 9, 0.1F), 0}, {0, random_.Between(0, 400)}});
      list.Set("Size", Type::kUDim2, UDim2{{0, random_.Between(20, 300)}, {0, 40}});
      if (class_name == "TextLabel") list.SetString("Text", random_.Pick(kThings));
      return Add(parent, class_name, class_name);
    };
    const InstanceId screen = Add(service, "ScreenGui", Numbered("Menu", random_.Below(10'000)));
    AddScript(screen, "LocalScript", "Controller", random_);
    for (int frames = random_.Between(1, 5); frames > 0; --frames) {
      const InstanceId frame = add_element(screen, "Frame");
      for (int labels = random_.Between(0, 4); labels > 0; --labels) {
        add_element(frame, "TextLabel");
      }
    }
  }

  Random random_;
  uint64_t session_;
  uint32_t limit_ = 0;
  DocumentBuilder builder_;
  HashMap<std::string_view, PropertyList> templates_;
  HashMap<uint64_t, std::string_view> collision_meshes_;
  std::vector<uint64_t> designs_;
};

}  // namespace

Document GeneratePlace(uint64_t seed, uint32_t instance_count) {
  return PlaceMaker(seed).Make(instance_count);
}

}  // namespace gd::inline golden
