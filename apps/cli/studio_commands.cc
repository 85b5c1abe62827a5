#include "apps/cli/studio_commands.h"

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/http/server.h"
#include "apps/plugin/package.h"
#include "apps/server/http_service.h"
#include "apps/server/studio_location.h"
#include "base/os/folders.h"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kDefaultPort = 4866;
constexpr uint64_t kDefaultMaxBodyMebibytes = 64;

ExitStatus Serve(const Arguments& arguments) {
  const auto port = static_cast<uint16_t>(arguments.Number("port", kDefaultPort, UINT16_MAX));
  const uint64_t max_body_size = arguments.Number("max-body", kDefaultMaxBodyMebibytes) << 20;
  const std::string& folder = arguments.operands()[0];
  const std::unique_ptr<http::Server> listener = http::Listen(port);
  server::Protocol protocol(ToPath(folder), ToPath(arguments.Value("studio")), max_body_size);
  const std::string greeting =
      "Serving " + Printable(folder) + " at " + listener->Origin() + ". Press Ctrl-C to stop.\n";
  std::fputs(greeting.c_str(), stderr);
  listener->Run(server::HttpService(protocol, max_body_size));
  return kSuccess;
}

ExitStatus InstallPlugin(const Arguments& arguments) {
  const fs::path folder =
      arguments.Has("to") ? ToPath(arguments.Value("to")) : server::FindStudioPlugins();
  fs::create_directories(folder);
  const std::string path = FromPath(folder / "goldendiff.rbxm");
  SaveDocument(plugin::PluginModel(), path, {});
  Print("Installed " + Printable(path) + ". Restart Studio to load it.\n");
  return kSuccess;
}

ExitStatus WriteKit(const Arguments& arguments) {
  SaveDocument(plugin::SpecKitModel(), arguments.operands()[0], {});
  return kSuccess;
}

}  // namespace

Command ServeCommand() {
  return {
      .name = "serve",
      .summary = "Serve a suite to the Roblox Studio plugin",
      .details =
          "Listens on 127.0.0.1 until it is interrupted. When the plugin asks, it makes the folder "
          "content/tests inside Studio a copy of DIR, deleting anything else there, and compares "
          "what Studio loads with the goldens.\n"
          " goldendiff serve tests",
      .operands = {{"DIR", "The folder of models and their goldens"}},
      .flags = {{"studio", "DIR", "The folder that holds Studio's `content`, if it is not found"},
                {"port", "N", "The port (default 4866; 0 takes any free one)"},
                {"max-body", "MIB", "The largest golden that may be posted (default 64)"}},
      .run = Serve,
  };
}

Command PluginInstallCommand() {
  return {
      .name = "plugin install",
      .summary = "Add the plugin to Roblox Studio",
      .details = "Writes goldendiff.rbxm into Studio's folder of local plugins.",
      .flags = {{"to", "DIR", "The plugins folder, if it is not found"}},
      .run = InstallPlugin,
  };
}

Command PluginKitCommand() {
  return {
      .name = "plugin kit",
      .summary = "Write the spec kit as a model",
      .details =
          "Specs run without it. With it in a place, they can require it for its types.\n"
          " goldendiff plugin kit GoldendiffSpec.rbxm",
      .operands = {{"OUT", "The .rbxm or .rbxmx file to write"}},
      .run = WriteKit,
  };
}

}  // namespace gd::cli
