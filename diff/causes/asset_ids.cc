#include "diff/causes/asset_ids.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/same_bits.h"
#include "base/text.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxAddressSize = 200;

// The digits that `text` starts with. Old places often have a space before them.
std::string_view LeadingNumber(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" 0"), text.size()));
  return text.substr(0, text.find_first_not_of("0123456789"));
}

void AppendNumberAt(std::string_view text, std::vector<std::string>& ids) {
  const std::string_view id = LeadingNumber(text.substr(0, kMaxAddressSize));
  if (!id.empty()) ids.emplace_back(id);
}

// `colon` is that of an address's "://".
void AppendAddressedId(std::string_view text, size_t colon, std::vector<std::string>& ids) {
  const auto has_scheme = [&](std::string_view scheme) {
    return absl::EndsWithIgnoreCase(ToAbsl(text.substr(0, colon)), ToAbsl(scheme));
  };
  std::string_view rest = text.substr(colon + 3, kMaxAddressSize);
  if (!has_scheme("rbxassetid")) {
    if (rest.find('=') == std::string_view::npos) return;
    const std::string address =
        absl::AsciiStrToLower(ToAbsl(rest.substr(0, rest.find_first_of(" \t\r\n\"'"))));
    const size_t key = std::min(address.find("?id="), address.find("&id="));
    if (key == std::string::npos || address.find("asset") > key ||
        (!has_scheme("rbxthumb") && address.find("roblox.com") > key)) {
      return;
    }
    rest.remove_prefix(key + 4);
  }
  AppendNumberAt(rest, ids);
}

// Every way to name an asset has a colon in it, so one pass finds them all.
void AppendIdsInText(std::string_view text, std::vector<std::string>& ids) {
  for (size_t colon = 0; (colon = text.find(':', colon)) != std::string_view::npos; ++colon) {
    const std::string_view rest = text.substr(colon);
    if (rest.starts_with("://")) AppendAddressedId(text, colon, ids);
    if (!rest.starts_with(":Load")) continue;
    for (const std::string_view call : {":LoadAsset(", ":LoadAssetAsync("}) {
      if (rest.starts_with(call)) AppendNumberAt(rest.substr(call.size()), ids);
    }
  }
}

// Some classes save an asset as a bare number, or several as numbers with commas between them.
bool HoldsBareIds(std::string_view class_name, const Column& column) {
  if (class_name != "CharacterMesh" && !class_name.ends_with("Description")) return false;
  if (IsString(column.type)) return column.name.ends_with("Accessory");
  return column.name != "SourceAssetId" &&
         (column.type == Type::kInt64 ||
          (column.type == Type::kInt32 && column.name.ends_with("Id")));
}

void AppendBareIds(Value value, std::vector<std::string>& ids) {
  if (IsString(value.type())) {
    for (const absl::string_view piece : absl::StrSplit(ToAbsl(value.bytes()), ','))
      AppendNumberAt(ToStd(piece), ids);
    return;
  }
  const int64_t id = value.type() == Type::kInt32 ? value.as<int32_t>() : value.as<int64_t>();
  if (id > 0) ids.push_back(Concat(id));
}

void AppendAssetIds(Value value, std::vector<std::string>& ids) {
  if (value.type() == Type::kContent) return AppendIdsInText(value.as<Content>().uri, ids);
  if (value.type() == Type::kFont) return AppendIdsInText(value.as<Font>().family, ids);
  // Shared strings hold meshes, which are large and name no assets.
  if (value.type() <= Type::kContentId) AppendIdsInText(value.bytes(), ids);
}

}  // namespace

void ForEachAssetId(const Document& document, absl::FunctionRef<bool(InstanceId)> is_wanted,
                    absl::FunctionRef<void(InstanceId, const std::string& asset)> visit) {
  std::vector<uint32_t> rows;
  std::vector<std::string> ids;
  for (const Table& table : document.tables) {
    rows.clear();
    for (uint32_t row = 0; row < table.instances.size(); ++row) {
      if (is_wanted(table.instances[row])) rows.push_back(row);
    }
    for (const Column& column : table.columns) {
      const bool is_bare = HoldsBareIds(table.class_name, column);
      if (!is_bare && !HasViews(column.type)) continue;
      const void* last = nullptr;
      for (const uint32_t row : rows) {
        const void* const cell = column[row].cell();
        // A string that repeats the one before mostly has the same address.
        const bool repeats = last == cell || (last != nullptr && IsString(column.type) &&
                                              SameBits<sizeof(std::string_view)>(last, cell));
        if (!repeats) {
          ids.clear();
          (is_bare ? AppendBareIds : AppendAssetIds)(column[row], ids);
        }
        last = cell;
        if (ids.empty() && column.uniform()) break;
        for (const std::string& id : ids) visit(table.instances[row], id);
      }
    }
  }
}

}  // namespace gd::inline diff
