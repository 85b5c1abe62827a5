#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/diff_command.h"
#include "apps/cli/file_commands.h"
#include "apps/cli/generate_command.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/history_commands.h"
#include "apps/cli/manual_commands.h"
#include "apps/cli/merge_commands.h"
#include "apps/cli/spec_commands.h"
#include "apps/cli/studio_commands.h"
#include "apps/cli/suite_commands.h"

namespace gd::cli {

std::vector<Command> AllCommands() {
  return {
      // Files.
      DiffCommand(),
      DumpCommand(),
      ConvertCommand(),
      MergeCommand(),
      // History.
      LogCommand(),
      BlameCommand(),
      ExtractCommand(),
      RestoreCommand(),
      // Tests.
      CheckCommand(),
      UpdateCommand(),
      ReviewCommand(),
      CorpusCommand(),
      GenerateCommand(),
      // Git.
      GitInstallCommand(),
      GitUninstallCommand(),
      GitDiffCommand(),
      GitResolveCommand(),
      GitPreCommitCommand(),
      GitExternalDiffCommand(),
      GitTextconvCommand(),
      GitMergeDriverCommand(),
      GitMergeToolCommand(),
      // Studio and specs.
      ServeCommand(),
      PluginInstallCommand(),
      PluginKitCommand(),
      SpecCommand(),
      SpecRequestCommand(),
      // The manual.
      ManCommand(),
      CompletionsCommand(),
      CompleteCommand(),
  };
}

std::vector<Command> ListedCommands() {
  std::vector<Command> commands = AllCommands();
  std::erase_if(commands, [](const Command& command) { return command.summary.empty(); });
  return commands;
}

}  // namespace gd::cli
