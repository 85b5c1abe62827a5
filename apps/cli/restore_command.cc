// `goldendiff restore`.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/history_commands.h"
#include "apps/cli/revision_file.h"
#include "apps/cli/selected_instances.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// Each PATH is what the instance was called then or, failing that, what it is called now.
std::vector<gd_instance> SelectEarlierForms(const goldendiff::Document& earlier,
                                            const goldendiff::Document& working,
                                            const std::string& working_name,
                                            const std::vector<std::string>& operands,
                                            const goldendiff::Options& options) {
  std::vector<gd_instance> instances;
  std::optional<goldendiff::Diff> diff;
  for (size_t index = 1; index < operands.size(); ++index) {
    const std::string& path = operands[index];
    gd_instance instance = SelectIfAny(earlier, operands[0], path, options);
    if (instance == GD_NO_INSTANCE) {
      if (!diff) diff.emplace(earlier, working, options);
      instance = diff->Partner(GD_NEW, SelectIfAny(working, working_name, path, options));
    }
    instances.push_back(
        instance != GD_NO_INSTANCE ? instance : SelectOne(earlier, operands[0], path, options));
  }
  return instances;
}

// What HEAD has can be restored in its turn, but what only the working file has would be lost.
void CheckCommitted(const goldendiff::Document& working, const std::string& path,
                    std::vector<gd_instance> replaced, const goldendiff::Options& options) {
  std::erase(replaced, GD_NO_INSTANCE);
  if (replaced.empty()) return;
  const std::string advice = "Commit the file first, or give --force to discard them.";
  const std::optional<RevisionFile> head =
      AsRevisionFile("HEAD:./" + FromPath(std::filesystem::proximate(ToPath(path))));
  if (!head || head->object.empty()) {
    throw Failure(path +
                  " is not committed, so restoring would lose the instances that it replaces. " +
                  advice);
  }
  const goldendiff::Diff uncommitted(OpenRevisionFile(*head, options), working, options);
  std::string edits;
  for (const gd_instance instance : replaced) {
    const goldendiff::Diff part =
        uncommitted.Narrow(uncommitted.Partner(GD_NEW, instance), instance);
    if (!part.equal()) edits += part.Report();
  }
  if (edits.empty()) return;
  throw Failure(path + ": restoring would lose edits that are not committed.\n" + edits + advice);
}

ExitStatus RunRestore(const Arguments& arguments) {
  const std::string& source = arguments.operands()[0];
  const std::optional<RevisionFile> file = AsRevisionFile(source);
  if (!file && !arguments.Has("into")) {
    throw UsageError(source + " names no revision. Write HEAD:" + source + ", or give --into.");
  }
  const std::string path = arguments.Value("into", file ? file->path : "");
  const goldendiff::Options options = arguments.Options();
  const goldendiff::Document earlier = OpenDocument(source, options);
  const InPlaceWatch watch(path, path);
  if (std::error_code ignored; !std::filesystem::is_regular_file(ToPath(path), ignored)) {
    throw Failure(path +
                  ": there is no such working file to restore into. If it has another name now, "
                  "give that with --into.");
  }
  const goldendiff::Document working = OpenDocument(path, options);
  std::vector<gd_instance> replaced;
  const goldendiff::Document restored = working.Restore(
      earlier, SelectEarlierForms(earlier, working, path, arguments.operands(), options), options,
      &replaced);

  // The report is of the bytes that are written, so that it shows what encoding them changed too.
  const std::string bytes = restored.Encode(options);
  const goldendiff::Diff diff(working, goldendiff::Document::Decode(bytes, path, options), options);
  if (!diff.equal()) {
    if (!arguments.Has("force")) CheckCommitted(working, path, replaced, options);
    watch.CheckUnchanged();
    WriteOutput(path, bytes);
  }
  Print(diff.Report(options));
  for (const std::string& warning : restored.Warnings()) PrintWarning(warning);
  return kSuccess;
}

}  // namespace

Command RestoreCommand() {
  return {
      .name = "restore",
      .summary = "Put instances back into the working file as they were in a revision",
      .details =
          "Each replaces its present form, if it has one, and gets back its name and its parent. "
          "References into and out of it are joined up again. Nothing else changes, and the report "
          "shows what did. Close the file in Studio first, or open it again afterwards.\n"
          "  goldendiff restore HEAD~3:lobby.rbxl Workspace.Door\n"
          "  goldendiff restore backup.rbxl Workspace.Tree#2 --into lobby.rbxl",
      .operands = {{"REV:FILE", "The file as it was"},
                   {"PATH", "An instance, with what is below it", Operand::kOneOrMore}},
      .flags = JoinFlags({{{"force", "", "Discard uncommitted edits to these instances"},
                           {"into", "FILE", "The working file, if it is not FILE"},
                           OptionFlag("format", "text|json|markdown|html|stat|summary",
                                      "The report (default text)", 'f')},
                          ReportFlags(),
                          LimitFlags()}),
      .run = RunRestore};
}

}  // namespace gd::cli
