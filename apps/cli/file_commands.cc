#include "apps/cli/file_commands.h"

#include <string>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

ExitStatus RunDump(const Arguments& arguments) {
  const std::string& path = arguments.operands()[0];
  const std::string output = arguments.Value("output", "-");
  const goldendiff::Options options = arguments.Options(path);
  CheckNotAnInput(output, {path});
  const auto& document = KeepUntilExit(OpenDocument(path, options));
  if (output == "-") {
    document.Dump(options, Print);
  } else {
    WriteOutput(output, document.Dump(options));
  }
  return kSuccess;
}

ExitStatus RunConvert(const Arguments& arguments) {
  const std::string &input = arguments.operands()[0], &output = arguments.operands()[1];
  const goldendiff::Options options = arguments.Options(input);
  // A named output may be the input, which is read whole first and loses nothing.
  if (output == "-") CheckNotAnInput(output, {input});
  const InPlaceWatch watch(output, input);
  const auto& document = KeepUntilExit(OpenDocument(input, options));
  watch.CheckUnchanged();
  SaveDocument(document, output, options);
  return kSuccess;
}

}  // namespace

Command DumpCommand() {
  return {.name = "dump",
          .summary = "Print a file's golden text",
          .details =
              "The golden text is the same for every save of the same content. It leaves out noise "
              "and properties at their defaults. With --format json, every saved value is printed "
              "as the `model` JSON of RobloxAPI/testfiles, and nothing is hidden.\n"
              "  goldendiff dump car.rbxm",
          .operands = {{"FILE", "A model, a place or a golden; - is standard input"}},
          .flags = JoinFlags({{OptionFlag("format", "text|json", "The dump (default text)", 'f'),
                               {"output", "FILE", "Write the dump to FILE", 'o'}},
                              ViewFlags(),
                              ConfigFlags(),
                              LimitFlags()}),
          .run = RunDump};
}

Command ConvertCommand() {
  return {.name = "convert",
          .summary = "Write a file in the binary or the XML encoding",
          .details =
              "OUT's extension names the encoding: .rbxm and .rbxl are binary, .rbxmx and .rbxlx "
              "are XML. Nothing is lost, noise included. If the encoding cannot hold something, "
              "the error names it and OUT stays as it was.\n"
              "  goldendiff convert lobby.rbxl lobby.rbxlx",
          .operands = {{"IN", "A model or a place; - is standard input"},
                       {"OUT", "The file to write; - is standard output"}},
          .flags = JoinFlags({EncodingFlags(), ConfigFlags(), LimitFlags()}),
          .run = RunConvert};
}

}  // namespace gd::cli
