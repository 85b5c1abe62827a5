#include "apps/plugin/package.h"

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "apps/plugin/sources.h"
#include "apps/spec/kit_sources.h"
#include "base/os/folders.h"
#include "bazel/embedded_file.h"
#include "lib/goldendiff.hpp"

namespace gd::plugin {
namespace {

struct Item {
  std::string_view class_name = "Folder";
  std::string source;
  std::map<std::string, Item> children;
};

// The sources require each other by string, as Lune needs. Roblox does not say whether that works
// in a plugin, so `require("../spec/format")` becomes `require(script.Parent.Parent.spec.format)`.
std::string WithInstanceRequires(std::string_view source) {
  constexpr std::string_view kStart = "require(\"", kEnd = "\")";
  std::string result;
  for (size_t start = 0; (start = source.find(kStart)) != std::string_view::npos;) {
    const size_t path = start + kStart.size(), end = source.find(kEnd, path);
    const std::string target(source.substr(path, end - path));
    result.append(source.substr(0, start));
    result += target.starts_with("@self/") ? "require(script." : "require(script.Parent.";
    result +=
        absl::StrReplaceAll(target, {{"@self/", ""}, {"../", "Parent."}, {"./", ""}, {"/", "."}});
    source.remove_prefix(end + 1);
  }
  return result.append(source);
}

Item ItemOf(std::span<const EmbeddedFile> files) {
  Item root;
  for (const EmbeddedFile& file : files) {
    Item* item = &root;
    for (const std::filesystem::path& step : ToPath(file.path)) {
      if (step != "init.luau") item = &item->children[FromPath(step.stem().stem())];
    }
    item->class_name = file.path.ends_with(".server.luau") ? "Script" : "ModuleScript";
    item->source = WithInstanceRequires(file.content);
  }
  return root;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as our own source folders.
void AppendXml(const std::string& name, const Item& item, std::string& xml) {
  absl::StrAppendFormat(&xml, R"(<Item class="%s"><Properties><string name="Name">%s</string>)",
                        item.class_name, name);
  if (!item.source.empty()) {
    absl::StrAppendFormat(
        &xml, R"(<ProtectedString name="Source">%s</ProtectedString>)",
        absl::StrReplaceAll(item.source, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}));
  }
  xml += "</Properties>";
  for (const auto& [child_name, child] : item.children) AppendXml(child_name, child, xml);
  xml += "</Item>";
}

goldendiff::Document ModelOf(const std::string& name, const Item& root) {
  std::string xml = R"(<roblox version="4">)";
  AppendXml(name, root, xml);
  return goldendiff::Document::Decode(xml + "</roblox>", name);
}

}  // namespace

// The two folders stand side by side as in the repository, so that every `require` still holds.
goldendiff::Document PluginModel() {
  return ModelOf("goldendiff", {.children = {{"plugin", ItemOf(PluginSources())},
                                             {"spec", ItemOf(SpecKitSources())}}});
}

goldendiff::Document SpecKitModel() { return ModelOf("GoldendiffSpec", ItemOf(SpecKitSources())); }

}  // namespace gd::plugin
