#include "diff/report/entries/path_list.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diff/causes/cause_search.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/wording.h"
#include "golden/path/path.h"

namespace gd::inline diff {
namespace {

constexpr size_t kLongStartSize = 12;

}  // namespace

void PathList::Add(std::span<const std::string_view> names, std::string suffix) {
  size_t index = 0;
  for (const std::string_view name : names) {
    ++nodes_[index].path_count;
    const auto [entry, is_new] = by_parent_and_name_.try_emplace({index, name}, nodes_.size());
    if (is_new) {
      nodes_[index].children.push_back(nodes_.size());
      nodes_.push_back({name});
    }
    index = entry->second;
  }
  nodes_[index].suffix = std::move(suffix);
}

Phrase PathList::Text() const {
  Phrase phrase;
  AppendChildren(nodes_.front(), {}, /*is_in_braces=*/false, phrase);
  return phrase;
}

void PathList::AppendChildren(const Node& parent, const std::vector<std::string_view>& names,
                              bool is_in_braces, Phrase& phrase) const {
  for (const size_t child : parent.children) {
    if (child != parent.children.front()) phrase.Add(", ", PieceRole::kListBreak);
    const Node* node = &nodes_[child];
    std::vector<std::string_view> path = names;
    path.push_back(node->name);
    while (!node->suffix && node->children.size() == 1) {
      node = &nodes_[node->children.front()];
      path.push_back(node->name);
    }
    const std::string text = is_in_braces && path.size() == 1 ? NameText(path[0]) : PathText(path);
    if (node->suffix) phrase.Add(text + *node->suffix);
    if (node->children.empty()) continue;
    if (node->suffix) phrase.Add(", ", PieceRole::kListBreak);
    bool has_grandchildren = false;
    for (const size_t each : node->children) has_grandchildren |= !nodes_[each].children.empty();
    const std::string start = PathText(path);
    // Deeper braces would be harder to read than the names that they save.
    const bool is_worth_braces =
        !has_grandchildren ||
        (!is_in_braces && node->path_count >= kManyInstances && start.size() >= kLongStartSize);
    if (node->children.size() > 1 && is_worth_braces) {
      AppendChildren(*node, {}, /*is_in_braces=*/true, phrase.Add(start + ".{"));
      phrase.Add("}");
    } else {
      AppendChildren(*node, path, is_in_braces, phrase);
    }
  }
}

}  // namespace gd::inline diff
