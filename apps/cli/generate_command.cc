#include "apps/cli/generate_command.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

constexpr uint32_t kDefaultInstanceCount = 1000;

void WriteEdgeCases(const std::string& folder, bool as_xml, const goldendiff::Options& options) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Failure(folder + ": cannot make the folder: " + error.message());
  goldendiff::GenerateEdgeCases(
      [&](std::string_view name, const goldendiff::Document& model) {
        SaveDocument(model, folder + "/" + std::string(name) + (as_xml ? ".rbxmx" : ".rbxm"),
                     options);
      },
      options);
}

void CheckOneMode(const Arguments& arguments) {
  if (!arguments.Has("output")) throw UsageError("--output is missing");
  if (arguments.Has("instances") + arguments.Has("from") + arguments.Has("edge-cases") > 1) {
    throw UsageError("--instances, --from and --edge-cases exclude each other");
  }
  if (arguments.Has("edits") && !arguments.Has("from")) throw UsageError("--edits needs --from");
  if (arguments.Value("output") == "-" && (arguments.Has("from") || arguments.Has("edge-cases"))) {
    throw UsageError("only a place can go to standard output");
  }
}

ExitStatus RunGenerate(const Arguments& arguments) {
  CheckOneMode(arguments);
  const goldendiff::Options options = arguments.Options();
  const std::string output = arguments.Value("output");
  const uint64_t seed = arguments.Number("seed", 0, UINT64_MAX);
  if (arguments.Has("edge-cases")) {
    WriteEdgeCases(output, arguments.Value("encoding") == "xml", options);
  } else if (arguments.Has("from")) {
    const std::string source = arguments.Value("from");
    const auto count = static_cast<uint32_t>(arguments.Number("edits", 1));
    CheckNotAnInput(output, {source});
    const auto& edits = KeepUntilExit(
        goldendiff::GenerateEdits(OpenDocument(source, options), seed, count, options));
    SaveDocument(edits.document, output, options);
    Print(edits.json);
  } else {
    const auto count = static_cast<uint32_t>(arguments.Number("instances", kDefaultInstanceCount));
    SaveDocument(KeepUntilExit(goldendiff::GeneratePlace(seed, count, options)), output, options);
  }
  return kSuccess;
}

}  // namespace

Command GenerateCommand() {
  return {
      .name = "generate",
      .summary = "Make test models from a seed",
      .details =
          "Makes a place that looks like a real one, plants edits in a file, or writes the edge "
          "cases of every type. The same seed gives the same bytes.\n"
          "  goldendiff generate --seed 1 --instances 100000 -o old.rbxl\n"
          "  goldendiff generate --from old.rbxl --edits 10 --seed 2 -o new.rbxl\n"
          "  goldendiff generate --edge-cases -o cases",
      .flags =
          JoinFlags({{{"output", "PATH", "The file to write, or the folder for --edge-cases", 'o'},
                      {"seed", "S", "A whole number (default 0)"},
                      {"instances", "N", "Make a place of N instances (default 1000)"},
                      {"from", "FILE",
                       "Edit a copy of FILE, shuffle its siblings, and print the edits as JSON"},
                      {"edits", "K", "How many edits to plant (default 1)"},
                      {"edge-cases", "", "Write one small model for each type"}},
                     EncodingFlags(),
                     LimitFlags()}),
      .run = RunGenerate};
}

}  // namespace gd::cli
