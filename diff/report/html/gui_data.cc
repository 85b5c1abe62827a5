#include "diff/report/html/gui_data.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "base/json_writer.h"
#include "codec/model/value.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/property_reader.h"
#include "diff/script/diff.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr size_t kGuiBudgetSize = 3 << 20;

// What the page needs to draw an element, sorted.
constexpr std::string_view kDrawnProperties[] = {"AnchorPoint",
                                                 "ApplyStrokeMode",
                                                 "AspectRatio",
                                                 "AspectType",
                                                 "AutomaticCanvasSize",
                                                 "AutomaticSize",
                                                 "BackgroundColor3",
                                                 "BackgroundTransparency",
                                                 "BorderColor3",
                                                 "BorderMode",
                                                 "BorderSizePixel",
                                                 "BottomLeftRadius",
                                                 "BottomRightRadius",
                                                 "CanvasPosition",
                                                 "CanvasSize",
                                                 "CellPadding",
                                                 "CellSize",
                                                 "ClipsDescendants",
                                                 "Color",
                                                 "CornerRadius",
                                                 "DominantAxis",
                                                 "Enabled",
                                                 "FillDirection",
                                                 "FillDirectionMaxCells",
                                                 "FlexMode",
                                                 "FontFace",
                                                 "GroupTransparency",
                                                 "HorizontalAlignment",
                                                 "HorizontalFlex",
                                                 "Image",
                                                 "ImageColor3",
                                                 "ImageContent",
                                                 "ImageTransparency",
                                                 "LayoutOrder",
                                                 "LineHeight",
                                                 "MaxSize",
                                                 "MaxTextSize",
                                                 "MinSize",
                                                 "MinTextSize",
                                                 "Padding",
                                                 "PaddingBottom",
                                                 "PaddingLeft",
                                                 "PaddingRight",
                                                 "PaddingTop",
                                                 "PlaceholderColor3",
                                                 "PlaceholderText",
                                                 "Position",
                                                 "RichText",
                                                 "Rotation",
                                                 "Scale",
                                                 "Size",
                                                 "SizeConstraint",
                                                 "SortOrder",
                                                 "StartCorner",
                                                 "StrokeSizingMode",
                                                 "Text",
                                                 "TextColor3",
                                                 "TextScaled",
                                                 "TextSize",
                                                 "TextStrokeColor3",
                                                 "TextStrokeTransparency",
                                                 "TextTransparency",
                                                 "TextWrapped",
                                                 "TextXAlignment",
                                                 "TextYAlignment",
                                                 "Thickness",
                                                 "TopLeftRadius",
                                                 "TopRightRadius",
                                                 "Transparency",
                                                 "VerticalAlignment",
                                                 "VerticalFlex",
                                                 "Visible",
                                                 "Wraps",
                                                 "ZIndex",
                                                 "ZIndexBehavior"};

enum class GuiRole : uint8_t { kNone, kScreen, kElement, kModifier, kFolder };

class GuiRoles {
 public:
  GuiRole Of(std::string_view class_name) {
    const auto [entry, is_new] = roles_.try_emplace(class_name);
    if (is_new) {
      const ClassSchema schema(class_name);
      entry->second = schema.IsA("LayerCollector") ? GuiRole::kScreen
                      : schema.IsA("GuiObject")    ? GuiRole::kElement
                      : schema.IsA("UIBase")       ? GuiRole::kModifier
                      : class_name == "Folder"     ? GuiRole::kFolder
                                                   : GuiRole::kNone;
    }
    return entry->second;
  }

 private:
  HashMap<std::string_view, GuiRole> roles_;
};

// The user interfaces of one file. A root is a screen, or an element that no screen would draw,
// such as a template that is kept in a script.
struct GuiIndex {
  GuiIndex(const View& view, const std::vector<NodeId>& nodes, GuiRoles& roles)
      : view(view),
        nodes(nodes),
        roots(view.instance_count(), kNoInstance),
        is_drawn(roots.size()) {
    for (InstanceId id = 0; id < roots.size(); ++id) {
      if (!view.shown(id) || nodes[id] == kNoInstance) continue;
      const InstanceId parent = view.tree().parent(id);
      const bool has_drawn_parent = parent != kNoInstance && is_drawn[parent];
      const GuiRole role = roles.Of(view.class_name(id));
      const bool is_root =
          role == GuiRole::kScreen || (role == GuiRole::kElement && !has_drawn_parent);
      roots[id] = is_root ? id : parent == kNoInstance ? kNoInstance : roots[parent];
      is_drawn[id] = is_root || (has_drawn_parent && role != GuiRole::kNone);
    }
  }

  const View& view;
  const std::vector<NodeId>& nodes;
  std::vector<InstanceId> roots;  // The nearest at or above each instance.
  std::vector<bool> is_drawn;
};

void WriteGuiValue(JsonWriter& json, const Property& property) {
  const Value value = property.value;
  const auto numbers = [&](auto... each) {
    json.BeginArray();
    (json.Number(each), ...);
    json.EndArray();
  };
  switch (value ? value.type() : Type::kUnknownXml) {
    case Type::kBool:
      json.Bool(value.as<bool>());
      break;
    case Type::kInt32:
      json.Number(value.as<int32_t>());
      break;
    case Type::kInt64:
      json.Number(value.as<int64_t>());
      break;
    case Type::kFloat:
      json.Number(value.as<float>());
      break;
    case Type::kEnum:
      json.String(EnumItemName(property.enum_name, value.as<uint32_t>()));
      break;
    case Type::kString:
    case Type::kContentId:
      json.String(value.bytes());
      break;
    case Type::kContent:
      json.String(Printable(value.as<Content>().uri));
      break;
    case Type::kUDim:
      numbers(value.as<UDim>().scale, value.as<UDim>().offset);
      break;
    case Type::kVector2:
      numbers(value.as<Vector2>().x, value.as<Vector2>().y);
      break;
    case Type::kUDim2: {
      const auto [x, y] = value.as<UDim2>();
      numbers(x.scale, x.offset, y.scale, y.offset);
      break;
    }
    case Type::kColor3: {
      const auto [r, g, b] = value.as<Color3>();
      numbers(r, g, b);
      break;
    }
    case Type::kFont: {
      const Font font = value.as<Font>();
      json.BeginArray().String(font.family).Number(font.weight).Number(font.style).EndArray();
      break;
    }
    case Type::kColorSequence:
      json.BeginArray();
      for (const auto& point : value.as<ColorSequence>())
        numbers(point.time, point.color.r, point.color.g, point.color.b);
      json.EndArray();
      break;
    case Type::kNumberSequence:
      json.BeginArray();
      for (const auto& point : value.as<NumberSequence>()) numbers(point.time, point.value);
      json.EndArray();
      break;
    default:
      json.Null();
  }
}

class GuiWriter {
 public:
  GuiWriter(JsonWriter& json, JsonPool& pool) : json_(json), pool_(pool) {}

  // The drawn instances at and below a root, in the order of the file. None if `root` is no root.
  void WriteElements(const GuiIndex& index, InstanceId root) {
    json_.BeginArray();
    const Tree& tree = index.view.tree();
    const bool is_root = root != kNoInstance && index.roots[root] == root;
    for (InstanceId id = root; is_root && id < tree.end(root);) {
      if (!index.is_drawn[id] || index.roots[id] != root) {
        id = tree.end(id);
        continue;
      }
      const uint32_t defaults = InternDefaults(index.view.class_name(id));
      reader_.Load(index.view, id);
      json_.BeginArray()
          .Number(index.nodes[id])
          .Number(index.nodes[id == root ? id : tree.parent(id)]);
      json_.Number(defaults).Number(InternProperties(reader_.non_defaults(), {})).EndArray();
      ++id;
    }
    json_.EndArray();
  }

 private:
  uint32_t InternProperties(const std::vector<Property>& properties, std::string_view class_name) {
    JsonWriter json(JsonWriter::kCompact);
    json.BeginObject();
    if (!class_name.empty()) json.Key("ClassName").String(Printable(class_name));
    for (const Property& property : properties) {
      if (std::ranges::binary_search(kDrawnProperties, property.name))
        WriteGuiValue(json.Key(property.name), property);
    }
    return pool_.Intern(json.EndObject().Finish());
  }

  uint32_t InternDefaults(std::string_view class_name) {
    const auto [entry, is_new] = defaults_.try_emplace(class_name);
    if (!is_new) return entry->second;
    const ClassSchema schema(class_name);
    Arena arena;
    std::vector<Property> properties;
    for (const PropertySchema& each : schema.Properties()) {
      if (const Value value = schema.Default(each.name, arena))
        properties.push_back({each.name, value, each.enum_name});
    }
    return entry->second = InternProperties(properties, class_name);
  }

  JsonWriter& json_;
  JsonPool& pool_;
  PropertyReader reader_;
  HashMap<std::string_view, uint32_t> defaults_;
};

}  // namespace

void WriteGuis(JsonWriter& json, const Diff& diff, const MergedTree& merged, bool verbose,
               JsonPool& pool) {
  GuiRoles roles;
  const GuiIndex before(*diff.old_view, merged.node_of_old, roles),
      after(*diff.new_view, merged.node_of_new, roles);
  std::map<NodeId, bool> has_changed_element;  // By the node of each root that holds a change.
  for (const MergedTree::Node& node : merged.nodes) {
    if (node.mark == NodeMark::kNone) continue;
    for (const auto& [index, id] :
         {std::pair(&before, node.old_id), std::pair(&after, node.new_id)}) {
      if (id == kNoInstance || index->roots[id] == kNoInstance) continue;
      has_changed_element[index->nodes[index->roots[id]]] |=
          index->is_drawn[id] && node.mark != NodeMark::kResaved;
    }
  }
  GuiWriter writer(json.BeginArray(), pool);
  const size_t start_size = json.text().size() + pool.size();
  for (const bool is_changed : {true, false}) {
    for (const auto& [root, has_changed] : has_changed_element) {
      if (has_changed != is_changed) continue;
      if (!verbose && json.text().size() + pool.size() - start_size > kGuiBudgetSize) break;
      json.BeginObject().Key("root").Number(root).Key("isChanged").Bool(is_changed).Key("old");
      writer.WriteElements(before, merged.nodes[root].old_id);
      json.Key("new");
      writer.WriteElements(after, merged.nodes[root].new_id);
      json.EndObject();
    }
  }
  json.EndArray();
}

}  // namespace gd::inline diff
