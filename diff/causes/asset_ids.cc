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

void AppendAssetIds(std::string_view text, std::vector<std::string_view>& ids) {
  for (size_t colon = 0; (colon = text.find("://", colon)) != std::string_view::npos; colon += 3) {
    const auto has_scheme = [&](std::string_view scheme) {
      return colon >= scheme.size() &&
             absl::EqualsIgnoreCase(ToAbsl(text.substr(colon - scheme.size(), scheme.size())),
                                    ToAbsl(scheme));
    };
    std::string_view rest = text.substr(colon + 3, kMaxAddressSize);
    if (!has_scheme("rbxassetid")) {
      const std::string address =
          absl::AsciiStrToLower(ToAbsl(rest.substr(0, rest.find_first_of(" \t\r\n\"'"))));
      const size_t key = std::min(address.find("?id="), address.find("&id="));
      if (key == std::string::npos || address.find("asset") > key ||
          (!has_scheme("rbxthumb") && address.find("roblox.com") > key)) {
        continue;
      }
      rest.remove_prefix(key + 4);
    }
    if (const std::string_view id = LeadingNumber(rest); !id.empty()) ids.push_back(id);
  }
}

// Shared strings hold meshes, which are large and name no assets.
std::string_view AddressText(Value value) {
  if (value.type() == Type::kContent) return value.as<Content>().uri;
  if (value.type() == Type::kFont) return value.as<Font>().family;
  return value.type() <= Type::kContentId ? value.bytes() : "";
}

}  // namespace

void ForEachAssetId(const Document& document, absl::FunctionRef<bool(InstanceId)> is_wanted,
                    absl::FunctionRef<void(InstanceId, std::string_view asset)> visit) {
  std::vector<uint32_t> rows;
  std::vector<std::string_view> ids;
  for (const Table& table : document.tables) {
    rows.clear();
    for (uint32_t row = 0; row < table.instances.size(); ++row) {
      if (is_wanted(table.instances[row])) rows.push_back(row);
    }
    for (const Column& column : table.columns) {
      if (!HasViews(column.type)) continue;
      for (const uint32_t row : rows) {
        if (row == rows.front() || !column.uniform()) {
          ids.clear();
          AppendAssetIds(AddressText(column[row]), ids);
        }
        if (ids.empty() && column.uniform()) break;
        for (const std::string_view id : ids) visit(table.instances[row], id);
      }
    }
  }
}

}  // namespace gd::inline diff
