#include "golden/view/noise.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "golden/view/floats.h"
#include "golden/view/rojo.h"

namespace gd::inline golden {
namespace {

constexpr NoiseRule kNoiseRules[] = {
    // Identities, which a copy, an insertion or a save renews.
    {"Instance", "HistoryId"},
    {"Instance", "UniqueId"},
    {"LuaSourceContainer", "ScriptGuid"},
    {"LuaSourceContainer", "OriginalScriptGuid"},
    // Where an instance was once inserted from, and where a place was last published.
    {"Instance", "SourceAssetId"},
    {"StudioData", "SrcPlaceId"},
    {"StudioData", "SrcUniverseId"},
    // Where the author was looking.
    {"Workspace", "CurrentCamera"},
    {"Camera", "CFrame", NoiseRule::kEditorCamera},
    {"Camera", "Focus", NoiseRule::kEditorCamera},
    // Studio's notes of the migrations it has run, and the dialogs it has shown.
    {"Chat", "IsAutoMigrated"},
    {"Model", "NeedsPivotMigration"},
    {"TextChatService", "ChatTranslationFTUXShown"},
    {"TextChatService", "HasSeenDeprecationDialog"},
    {"TriangleMeshPart", "InertiaMigrated"},
    {"Terrain", "ShorelinesUpgraded"},
    // Which tool last changed the voxels.
    {"Terrain", "AcquisitionMethod"},
    // The engine's own state, which no author can set.
    {"JointInstance", "IsAutoJoint"},
    {"Players", "PreferredPlayers"},
    {"Terrain", "CFrame"},
    {"Workspace", "DistributedGameTime"},
};

// A name that ends in `*` is a prefix.
constexpr std::string_view kNoiseAttributes[] = {
    "@RBX_*",  // Roblox reserves the prefix, and uses it to remember its migrations.
    kRojoId,   // It only gives Rojo's references something to name.
};

struct NoiseInstance {
  std::string_view parent_class, class_name, name;
  bool operator==(const NoiseInstance&) const = default;
};
constexpr NoiseInstance kNoiseInstances[] = {
    {"", "Instance", "FilteredSelection"},  // The editor's selections, in binary places only.
    {"InsertService", "StringValue", "InsertionHash"},  // A random number for each place.
};

// The parent's class and the child's, which is also the child's name.
constexpr std::pair<std::string_view, std::string_view> kStockChildren[] = {
    {"StarterPlayer", "StarterCharacterScripts"},
    {"StarterPlayer", "StarterPlayerScripts"},
    {"TextChatService", "BubbleChatConfiguration"},
    {"TextChatService", "ChannelTabsConfiguration"},
    {"TextChatService", "ChatInputBarConfiguration"},
    {"TextChatService", "ChatWindowConfiguration"},
    {"Workspace", "Camera"},
    {"Workspace", "Terrain"},
};

// Whether the text has a control byte other than white space. It tests runs of a fixed size with no
// early exit, because those compile to vector code.
bool HasOddControlByte(std::string_view text) {
  constexpr size_t kRunSize = 64;
  const auto is_odd = [](unsigned char c) { return (c < '\t') | ((c > '\r') & (c < ' ')); };
  for (; text.size() >= kRunSize; text.remove_prefix(kRunSize)) {
    unsigned char found = 0;
    for (size_t i = 0; i < kRunSize; ++i) found |= is_odd(text[i]);
    if (found != 0) return true;
  }
  return std::ranges::any_of(text, is_odd);
}

// git and editors convert line endings. A string with other control bytes is not text.
Value WithoutCarriageReturns(Value value, Arena& arena) {
  const std::string_view text = value.bytes();
  if (text.find("\r\n") == std::string_view::npos || HasOddControlByte(text)) return value;
  const std::span<char> result = arena.Allocate<char>(text.size());
  size_t size = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t end = std::min(rest.find('\n'), rest.size());
    size += rest.copy(result.data() + size, end);
    if (end == rest.size()) break;
    while (size > 0 && result[size - 1] == '\r') --size;
    result[size++] = '\n';
    rest.remove_prefix(end + 1);
  }
  return Store(arena, Type::kString, std::string_view(result.data(), size));
}

bool ConsumeAny(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (absl::StartsWithIgnoreCase(ToAbsl(text), ToAbsl(prefix))) {
      text.remove_prefix(prefix.size());
      return true;
    }
  }
  return false;
}

// Several addresses name one asset, and Studio rewrites one into another.
Value WithShortAssetUrl(Value value, Arena& arena) {
  std::string_view rest = ToStd(absl::StripTrailingAsciiWhitespace(ToAbsl(value.bytes())));
  if (!ConsumeAny(rest, {"http://", "https://"})) return value;
  ConsumeAny(rest, {"www.", "assetgame.", "assetdelivery."});
  if (!ConsumeAny(rest, {"roblox.com/asset", "roblox.com//asset", "roblox.com/v1/asset"}) ||
      !ConsumeAny(rest, {"/?id=", "?id="}) || rest.empty() ||
      !std::ranges::all_of(rest, absl::ascii_isdigit)) {
    return value;
  }
  return Store(arena, Type::kString, arena.Copy(Concat("rbxassetid://", rest)));
}

// Studio's XML has six digits for the floats of sequences and ranges.
float ToSixDigits(float x) {
  if (!std::isfinite(x) || (std::abs(x) < 1e6f && x == std::trunc(x))) return x;
  std::array<char, 24> text;
  const char* end = std::to_chars(text.begin(), text.end(), x, std::chars_format::general, 6).ptr;
  std::from_chars(text.data(), end, x);
  return x;
}

uint8_t NearestByte(float channel) {
  return channel > 0 ? static_cast<uint8_t>(std::lround(std::min(channel, 1.0f) * 255)) : 0;
}

bool IsStockServiceName(std::string_view class_name, std::string_view name) {
  if (name == class_name || name == "Instance") return true;
  if (class_name == "SoundService" && name == "Soundscape") return true;
  std::string joined(name);
  std::erase(joined, ' ');
  return joined == class_name;
}

}  // namespace

std::span<const NoiseRule> NoiseRules() { return kNoiseRules; }

const NoiseRule* FindNoiseRule(const ClassSchema& schema, std::string_view property) {
  for (const NoiseRule& rule : kNoiseRules) {
    if (rule.property == property && schema.IsA(rule.class_name)) return &rule;
  }
  return nullptr;
}

bool IsNoiseAttribute(std::string_view name) {
  return std::ranges::any_of(kNoiseAttributes, [&](std::string_view row) {
    return row.ends_with('*') ? name.starts_with(row.substr(0, row.size() - 1)) : name == row;
  });
}

bool IsApproximation(Migration migration) {
  return migration == Migration::kBrickColorToColor ||
         migration == Migration::kBrickColorToColor3 || migration == Migration::kFontToFontFace ||
         migration == Migration::kFontSizeToTextSize ||
         migration == Migration::kIgnoreGuiInsetToScreenInsets;
}

bool IsUnfilled(Value value, Slot slot) {
  return value.type() == Type::kString && value.bytes().empty() &&
         (slot.Is(Type::kBinaryString) || slot.Is(Type::kSharedString));
}

Value WithoutNoise(Value value, Slot slot, Arena& arena) {
  switch (value.type()) {
    case Type::kString:
      if (slot.Is(Type::kString) || slot.Is(Type::kProtectedString) ||
          slot.kind == Slot::kUnknown) {
        return WithoutCarriageReturns(value, arena);
      }
      if (slot.Is(Type::kContent) || slot.Is(Type::kContentId)) {
        return WithShortAssetUrl(value, arena);
      }
      return value;
    case Type::kNumberRange:
    case Type::kNumberSequence:
    case Type::kColorSequence:
      // Both encodings hold an attribute in the same bytes.
      return slot.kind == Slot::kAttribute ? value : FloatWords(value).Mapped(ToSixDigits, arena);
    case Type::kFont: {
      // Studio fills in the file that it last loaded the face from.
      Font font = value.as<Font>();
      if (font.cached_face_id.empty()) return value;
      font.cached_face_id = {};
      return Store(arena, Type::kFont, font);
    }
    case Type::kColor3: {
      // A part's colour has eight bits a channel, whatever another writer gives it.
      if (!slot.Is(Type::kColor3uint8)) return value;
      const auto [r, g, b] = value.as<Color3>();
      return Store(arena, slot.type, Color3uint8{NearestByte(r), NearestByte(g), NearestByte(b)});
    }
    default:
      return value;
  }
}

bool IsNoiseInstance(std::string_view parent_class, std::string_view class_name,
                     std::string_view name) {
  return std::ranges::count(kNoiseInstances, NoiseInstance{parent_class, class_name, name}) > 0;
}

bool IsStockInstance(std::string_view parent_class, std::string_view class_name,
                     std::string_view name) {
  if (!parent_class.empty()) {
    return name == class_name &&
           std::ranges::count(kStockChildren, std::pair(parent_class, class_name)) > 0;
  }
  if (!IsStockServiceName(class_name, name)) return false;
  // XML does not mark services, so one that is newer than the schema is known by its name.
  const ClassSchema schema(class_name);
  return schema.known() ? schema.is_service() : class_name.ends_with("Service");
}

}  // namespace gd::inline golden
