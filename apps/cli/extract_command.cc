// `goldendiff extract`.

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/history_commands.h"
#include "apps/cli/process.h"
#include "apps/cli/selected_instances.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

ExitStatus RunExtract(const Arguments& arguments) {
  if (!arguments.Has("output")) throw UsageError("--output is missing");
  const std::vector<std::string>& operands = arguments.operands();
  const std::string &input = operands[0], output = arguments.Value("output");
  if (absl::EndsWithIgnoreCase(output, ".rbxl") || absl::EndsWithIgnoreCase(output, ".rbxlx")) {
    throw Failure(output + ": Studio inserts models, not places. End the name in .rbxm or .rbxmx.");
  }
  CheckNotAnInput(output, {input});
  const goldendiff::Options options = arguments.Options(input);
  const auto& document = KeepUntilExit(OpenDocument(input, options));
  std::vector<gd_instance> instances;
  for (size_t index = 1; index < operands.size(); ++index) {
    instances.push_back(SelectOne(document, input, operands[index], options));
  }
  const goldendiff::Document model = document.Extract(instances, options);
  SaveDocument(model, output, options);
  PrintWarnings(model, input);
  return kSuccess;
}

}  // namespace

Command ExtractCommand() {
  return {.name = "extract",
          .summary = "Write some instances as a model that Studio can insert",
          .details =
              "References among the instances hold. Those that leave them are cleared, with a "
              "warning. A service becomes a Folder.\n"
              "  goldendiff extract lobby.rbxl Workspace.Car -o car.rbxm\n"
              "  goldendiff extract v1:lobby.rbxl Workspace.Tree#3 Lighting.Sky -o old.rbxmx",
          .operands = {{"FILE", "A model, a place or REV:FILE; - is standard input"},
                       {"PATH", "An instance, with what is below it", Operand::kOneOrMore}},
          .flags = JoinFlags({{{"output", "FILE", "The model to write; - is standard output", 'o'}},
                              EncodingFlags(),
                              ConfigFlags(),
                              LimitFlags()}),
          .run = RunExtract};
}

}  // namespace gd::cli
