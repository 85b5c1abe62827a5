#ifndef GOLDENDIFF_CODEC_XML_FORMAT_H_
#define GOLDENDIFF_CODEC_XML_FORMAT_H_

#include <array>
#include <string_view>

#include "codec/model/value.h"

// The facts of the XML format that reading and writing share.
namespace gd::inline codec {

// An attribute that holds an instance is not in the blob. It is a Ref property with this prefix.
inline constexpr std::string_view kAttributeRefPrefix = "__attrRef_";

// The tag of a Type::kUnknownXml that stands for a shared string which its file does not hold. The
// markup is the key, so the value is equal to no real one. Neither writer accepts it.
inline constexpr std::string_view kLostSharedStringTag = "LostSharedString";

struct XmlTag {
  std::string_view name;
  Type type;
};

// A type's first tag is the one that Studio writes, and a tag's first type is how it is read.
// <Content> is a kContent if it holds <uri> or <Ref>, and otherwise a kContentId.
inline constexpr auto kXmlTags = std::to_array<XmlTag>({
    {"string", Type::kString},
    {"ProtectedString", Type::kProtectedString},
    {"BinaryString", Type::kBinaryString},
    {"Content", Type::kContent},
    {"Content", Type::kContentId},
    {"ContentId", Type::kContentId},
    {"SharedString", Type::kSharedString},
    {"NetAssetRef", Type::kNetAssetRef},
    {"bool", Type::kBool},
    {"int", Type::kInt32},
    {"int", Type::kBrickColor},
    {"BrickColor", Type::kBrickColor},
    {"int64", Type::kInt64},
    {"float", Type::kFloat},
    {"double", Type::kDouble},
    {"token", Type::kEnum},
    {"SecurityCapabilities", Type::kSecurityCapabilities},
    {"Faces", Type::kFaces},
    {"Axes", Type::kAxes},
    {"Ref", Type::kRef},
    {"Object", Type::kRef},
    {"UDim", Type::kUDim},
    {"UDim2", Type::kUDim2},
    {"Ray", Type::kRay},
    {"Color3", Type::kColor3},
    {"Color3uint8", Type::kColor3uint8},
    {"Vector2", Type::kVector2},
    {"Vector3", Type::kVector3},
    {"Vector2int16", Type::kVector2int16},
    {"Vector3int16", Type::kVector3int16},
    {"CoordinateFrame", Type::kCFrame},
    {"CFrame", Type::kCFrame},
    {"OptionalCoordinateFrame", Type::kOptionalCFrame},
    {"NumberRange", Type::kNumberRange},
    {"Rect2D", Type::kRect},
    {"Rect", Type::kRect},
    {"PhysicalProperties", Type::kPhysicalProperties},
    {"UniqueId", Type::kUniqueId},
    {"NumberSequence", Type::kNumberSequence},
    {"ColorSequence", Type::kColorSequence},
    {"Font", Type::kFont},
});

// Empty for a type that XML cannot hold.
constexpr std::string_view XmlTagOf(Type type) {
  for (const XmlTag& tag : kXmlTags) {
    if (tag.type == type) return tag.name;
  }
  return {};
}

// The children of a CoordinateFrame, in the order of CFrame's floats.
inline constexpr auto kCFrameTags = std::to_array<std::string_view>(
    {"X", "Y", "Z", "R00", "R01", "R02", "R10", "R11", "R12", "R20", "R21", "R22"});

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_FORMAT_H_
