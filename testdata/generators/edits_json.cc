#include <algorithm>
#include <string>
#include <utility>

#include "nlohmann/json.hpp"
#include "testdata/generators/edits.h"

namespace gd {
namespace {

using Json = nlohmann::ordered_json;

Json PathOf(const Document& document, InstanceId id) {
  Json::array_t names;
  for (; id != kNoInstance; id = document.tree.parent(id)) {
    names.emplace_back(document.Find(id, "Name") ? document.name(id) : document.class_name(id));
  }
  std::ranges::reverse(names);
  return names;
}

}  // namespace

std::string EditsToJson(const Planting& planting) {
  const Document &old_document = *planting.old_document, &new_document = *planting.new_document;
  Json edits = Json::array();
  for (const auto& [kind, old_id, new_id, property] : planting.edits) {
    Json& edit = edits.emplace_back();
    edit["kind"] = EditKindName(kind);
    edit["class"] =
        old_id != kNoInstance ? old_document.class_name(old_id) : new_document.class_name(new_id);
    if (old_id != kNoInstance) {
      edit["old_path"] = PathOf(old_document, old_id);
      edit["old_id"] = old_id;
    }
    if (new_id != kNoInstance) {
      edit["path"] = PathOf(new_document, new_id);
      edit["id"] = new_id;
    }
    if (!property.empty()) edit["property"] = property;
  }
  const Json root = {{"version", 1}, {"edits", std::move(edits)}};
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace gd
