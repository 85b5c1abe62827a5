#include "golden/generate/class_templates.h"

#include <cstdint>
#include <string_view>

#include "codec/model/value.h"

namespace gd::inline golden {
namespace {

constexpr Vector3 kOnes{1, 1, 1};

void AddPart(PropertyList& list) {
  // What varies comes first, where PropertyList finds it soonest.
  list.SetZero({"CFrame"}, Type::kCFrame)
      .Set("size", Type::kVector3, Vector3{4, 1.2F, 2})
      .Set("Color3uint8", Type::kColor3uint8, Color3uint8{163, 162, 165})
      .Set("Material", Type::kEnum, 256U)
      .SetZero({"Transparency", "Reflectance"}, Type::kFloat)
      .SetZero({"Anchored", "Locked", "Massless"}, Type::kBool)
      .SetEach({"CanCollide", "CanQuery", "CanTouch", "CastShadow", "EnableFluidForces"},
               Type::kBool, true)
      .SetEach(
          {"BackParamA", "BottomParamA", "FrontParamA", "LeftParamA", "RightParamA", "TopParamA"},
          Type::kFloat, -0.5F)
      .SetEach(
          {"BackParamB", "BottomParamB", "FrontParamB", "LeftParamB", "RightParamB", "TopParamB"},
          Type::kFloat, 0.5F)
      .SetZero({"BackSurface", "BottomSurface", "FrontSurface", "LeftSurface", "RightSurface",
                "TopSurface", "BackSurfaceInput", "BottomSurfaceInput", "FrontSurfaceInput",
                "LeftSurfaceInput", "RightSurfaceInput", "TopSurfaceInput"},
               Type::kEnum)
      .SetZero({"CollisionGroupId", "RootPriority"}, Type::kInt32)
      .SetZero({"RotVelocity", "Velocity"}, Type::kVector3)
      .SetZero({"PivotOffset"}, Type::kCFrame)
      .SetZero({"CustomPhysicalProperties"}, Type::kPhysicalProperties)
      .SetString("CollisionGroup", "Default")
      .SetString("MaterialVariantSerialized", "");
}

void AddGuiObject(PropertyList& list) {
  list.SetZero({"Position", "Size"}, Type::kUDim2)
      .SetZero({"BackgroundColor3", "BorderColor3"}, Type::kColor3)
      .SetZero({"BackgroundTransparency", "Rotation"}, Type::kFloat)
      .SetZero({"AnchorPoint"}, Type::kVector2)
      .SetZero({"Active", "ClipsDescendants", "Draggable", "Selectable"}, Type::kBool)
      .SetEach({"AutoLocalize", "Visible"}, Type::kBool, true)
      .SetEach({"BorderSizePixel", "ZIndex"}, Type::kInt32, 1)
      .SetZero({"LayoutOrder"}, Type::kInt32)
      .SetZero({"AutomaticSize", "BorderMode", "SizeConstraint"}, Type::kEnum);
}

void AddOwnProperties(std::string_view name, PropertyList& list) {
  if (name == "Part" || name == "WedgePart") {
    AddPart(list);
    list.Set("formFactorRaw", Type::kEnum, 1U);
    if (name == "Part") list.Set("shape", Type::kEnum, 1U);
  } else if (name == "MeshPart") {
    AddPart(list);
    list.SetZero({"MeshId", "TextureID"}, Type::kContentId)
        .SetZero({"PhysicalConfigData"}, Type::kSharedString)
        .Set("InitialSize", Type::kVector3, kOnes);
  } else if (name == "Model") {
    list.SetZero({"PrimaryPart"}, Type::kRef)
        .SetZero({"WorldPivotData"}, Type::kOptionalCFrame)
        .SetZero({"LevelOfDetail", "ModelStreamingMode"}, Type::kEnum)
        .SetZero({"ModelMeshCFrame"}, Type::kCFrame)
        .SetZero({"ModelMeshData"}, Type::kSharedString)
        .SetZero({"ModelMeshSize"}, Type::kVector3)
        .SetZero({"NeedsPivotMigration"}, Type::kBool)
        .Set("ScaleFactor", Type::kFloat, 1.0F);
  } else if (name.ends_with("Mesh")) {
    list.SetEach({"Scale", "VertexColor"}, Type::kVector3, kOnes)
        .SetZero({"Offset"}, Type::kVector3);
    if (name == "SpecialMesh") {
      list.SetZero({"MeshId", "TextureId"}, Type::kContentId).Set("MeshType", Type::kEnum, 5U);
    }
  } else if (name == "ManualWeld" || name == "Snap") {
    list.SetZero({"C0", "C1"}, Type::kCFrame)
        .SetZero({"Part0", "Part1"}, Type::kRef)
        .Set("Enabled", Type::kBool, true);
  } else if (name == "Texture" || name == "Decal") {
    list.SetZero({"Texture"}, Type::kContentId)
        .Set("Face", Type::kEnum, 5U)
        .Set("Color3", Type::kColor3, Color3{1, 1, 1})
        .SetZero({"Transparency"}, Type::kFloat)
        .Set("ZIndex", Type::kInt32, 1);
  } else if (name.ends_with("Script")) {
    list.SetZero({"Source"}, Type::kProtectedString).SetZero({"LinkedSource"}, Type::kContentId);
    if (name != "ModuleScript") list.SetZero({"Disabled"}, Type::kBool);
  } else if (name == "Frame" || name == "TextLabel") {
    AddGuiObject(list);
    if (name == "TextLabel") {
      list.Set("FontFace", Type::kFont, Font{"rbxasset://fonts/families/SourceSansPro.json"})
          .Set("TextSize", Type::kFloat, 14.0F)
          .SetZero({"TextColor3"}, Type::kColor3);
    }
  } else if (name == "Pose") {
    list.SetZero({"CFrame"}, Type::kCFrame)
        .SetZero({"EasingDirection", "EasingStyle"}, Type::kEnum)
        .Set("Weight", Type::kFloat, 1.0F);
  }
}

}  // namespace

PropertyList ClassTemplate(std::string_view class_name) {
  PropertyList list;
  list.SetString("Name", class_name)
      .SetZero({"UniqueId"}, Type::kUniqueId)
      .SetZero({"AttributesSerialize", "Tags"}, Type::kBinaryString);
  AddOwnProperties(class_name, list);
  list.SetZero({"HistoryId"}, Type::kUniqueId)
      .SetZero({"Capabilities"}, Type::kSecurityCapabilities)
      .SetZero({"DefinesCapabilities"}, Type::kBool)
      .Set("SourceAssetId", Type::kInt64, int64_t{-1});
  return list;
}

}  // namespace gd::inline golden
