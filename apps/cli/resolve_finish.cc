#include "apps/cli/resolve_finish.h"

#include <optional>
#include <string>
#include <string_view>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/git.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

std::string DescribeOutcome(const ResolveSession& session) {
  if (session.removes_file()) return " is settled and removed.\n";
  const std::optional<MergeSide> side = session.whole_side();
  return " is settled and staged" +
         (side ? ", with the whole file from " + std::string(kMergeSideNames[*side]) : "") +
         ". If it is open in Studio, open it again.\n";
}

}  // namespace

std::string FinishFile(ResolveSession& session, Reply reply) {
  const std::string path = goldendiff::Printable(session.path());
  if (reply == Reply::kStageWorkingFile) {
    session.StageWorkingFile();
    return path + " is staged as it is.\n";
  }
  for (const std::string& warning : session.Warnings()) PrintWarning(warning);
  const std::string copy =
      reply == Reply::kKeepEdits ? session.WriteResultKeepingEdits() : session.WriteResult();
  return path + DescribeOutcome(session) +
         (copy.empty() ? "" : "As it was before, it is at " + goldendiff::Printable(copy) + "\n");
}

std::string DescribeNextStep(const GitOperation& operation) {
  if (!Git({"ls-files", "--unmerged"}).empty()) {
    return "Other files still have conflicts. `git status` lists them.\n";
  }
  return "Next, " + operation.next_step + ".\n";
}

void Announce(std::string_view text) {
  try {
    PrintIfWanted(text);
  } catch (const Failure& failure) {
    PrintWarning(failure.what());
  }
}

}  // namespace gd::cli
