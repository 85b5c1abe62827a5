#include "apps/cli/spec_commands.h"

#include <cmath>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/strings/numbers.h"
#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/process.h"
#include "apps/server/protocol.h"
#include "apps/spec/kit_sources.h"
#include "apps/spec/lune_sources.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "bazel/embedded_file.h"
#include "lib/goldendiff.hpp"
#include "nlohmann/json.hpp"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// The Options of apps/spec/verdict.luau.
Json KitOptions(const Arguments& arguments) {
  Json options = {{"forbidOnly", arguments.Has("forbid-only")},
                  {"passWithNoTests", arguments.Has("pass-with-no-tests")},
                  {"strictWarnings", arguments.Has("strict-warnings")},
                  {"expectedWarnings", arguments.Values("expected-warning")},
                  {"errorsOnly", arguments.Has("errors-only")},
                  {"haltOnFailure", arguments.Has("halt-on-failure")}};
  for (const char* flag : {"path", "filter"}) {
    if (arguments.Has(flag)) options[flag] = arguments.Value(flag);
  }
  if (arguments.Has("seed")) options["seed"] = arguments.Number("seed", 0);
  if (arguments.Has("timeout")) {
    double seconds = 0;
    if (!absl::SimpleAtod(arguments.Value("timeout"), &seconds) || !std::isfinite(seconds) ||
        seconds <= 0) {
      throw UsageError("--timeout needs a number of seconds above 0");
    }
    options["timeout"] = seconds;
  }
  return options;
}

// Our reader goes first: it takes files that Lune's does not, and explains a damaged one.
std::string PlaceForLune(const std::string& path, goldendiff::Options options) {
  const goldendiff::Document place = OpenDocument(path, options);
  try {
    return place.Encode(options.Set("encoding", "binary"));
  } catch (const goldendiff::Error& error) {
    if (error.status() != GD_ERROR_UNSUPPORTED) throw;
    return place.Encode(options.Set("encoding", "xml"));
  }
}

constexpr char kLuneAdvice[] =
    "Specs run under Lune 0.10.5. To install it: cargo install lune --version 0.10.5 --locked";

ProgramResult RunLune(const std::string& script, const std::string& argument) {
  try {
    return RunProgram({"lune", "run", script, argument});
  } catch (const Failure& failure) {
    throw Failure(std::string(failure.what()) + "\n" + kLuneAdvice);
  }
}

ExitStatus RunSpecs(const Arguments& arguments) {
  const std::string& path = arguments.operands()[0];
  Json job = {
      {"options", KitOptions(arguments)},
      {"name", Printable(path)},
      {"format", arguments.Value("format", "text")},
      {"update", arguments.Has("update")},
      {"suite", arguments.Value("suite", FromPath(fs::absolute(ToPath(path)).parent_path()))},
      {"command", OwnPath()},
      {"stuck", Json::array()}};
  if (arguments.Has("eval")) job["eval"] = arguments.Value("eval");
  const std::string place = PlaceForLune(path, arguments.Options(path));

  const Uninterrupted until_removed;
  const TemporaryFolder folder = Checked(TemporaryFolder::Make());
  for (const auto files : {SpecKitSources(), SpecLuneSources()}) {
    for (const EmbeddedFile& file : files) Checked(folder.Write(file.path, file.content));
  }
  job["place"] = Checked(folder.Write("place", place));
  job["worker"] = folder.PathOf("lune/worker.luau");
  const std::string job_text = job.dump(-1, ' ', false, Json::error_handler_t::replace);
  const ProgramResult result =
      RunLune(folder.PathOf("lune/main.luau"), Checked(folder.Write("job.json", job_text)));
  Print(result.output);
  std::fputs(Printable(result.errors).c_str(), stderr);
  // Lune ends with 1 when it fails itself, as an old one does, so a failed run has its own status.
  if (result.status == 1) throw Failure(std::string("Lune could not run the kit. ") + kLuneAdvice);
  constexpr int kSpecsFailed = 10;
  return result.status == 0 ? kSuccess : result.status == kSpecsFailed ? kDifferent : kError;
}

ExitStatus AnswerRequest(const Arguments& arguments) {
  const std::string &folder = arguments.operands()[0], &route = arguments.operands()[1];
  const std::string body(Checked(ReadInput("-")).bytes);
  const server::Answer answer =
      server::Protocol(ToPath(folder), {}, body.size())
          .Respond(
              {body.empty() ? "GET" : "POST", route, {{"golden", arguments.operands()[2]}}, body});
  Print(std::string(answer.type) + "\n" + answer.body);
  return kSuccess;
}

}  // namespace

Command SpecCommand() {
  return {
      .name = "spec",
      .summary = "Run the Luau specs inside a place or model",
      .details =
          "This executes the file's code, under Lune, with the file as `game`. No other command "
          "does. Run it only on files that you trust.\n"
          "Specs are the ModuleScripts under ServerScriptService.Tests, and those with the word "
          "\"spec\" or \"test\" in their names.\n"
          " goldendiff spec game.rbxl --format json\n"
          " goldendiff spec game.rbxl --eval '#workspace:GetDescendants()'",
      .operands = {{"PLACE", "A place or a model"}},
      .flags =
          JoinFlags({{{"path", "PATH", "Run every ModuleScript at or under this instance instead"},
                      {"eval", "CODE", "Run this code instead, and print its output"},
                      {"format", "text|json", "How to print the verdict"},
                      {"filter", "TEXT", "Run only tests whose full names contain this"},
                      {"update", "", "Write the goldens of toMatchGolden"},
                      {"suite", "DIR", "The folder that holds __goldens__ (default: the place's)"},
                      {"timeout", "SECONDS", "For each test and hook (default 5)"},
                      {"seed", "N", "The seed of it.property (default 1)"},
                      {"forbid-only", "", "Fail if a spec has a .only"},
                      {"pass-with-no-tests", "", "Pass even if no test runs"},
                      {"halt-on-failure", "", "Stop at the first failure"},
                      {"strict-warnings", "", "Fail on a warning that is not expected"},
                      {.name = "expected-warning",
                       .value_name = "TEXT",
                       .help = "Allow warnings that contain this",
                       .repeats = true},
                      {"errors-only", "", "Cut the log down to errors"}},
                     LimitFlags()}),
      .run = RunSpecs,
  };
}

Command SpecRequestCommand() {
  return {
      .name = "spec-request", .operands = {{"DIR"}, {"ROUTE"}, {"GOLDEN"}}, .run = AnswerRequest};
}

}  // namespace gd::cli
