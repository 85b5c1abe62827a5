#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_DIALOGUE_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_DIALOGUE_H_

#include <string>

#include "apps/cli/git_operation.h"
#include "apps/cli/resolve_finish.h"
#include "apps/cli/resolve_session.h"

// What `git resolve` shows on a terminal, and the questions that it asks there.
//
//   Print(DescribeSides(session.operation()));
//   if (AskAboutConflicts(session) == Reply::kGoOn && session.settled()) session.WriteResult();
namespace gd::cli {

// Says whose work ours and theirs are.
std::string DescribeSides(const GitOperation& operation);
// Lists what is left to decide, and says if the working file has been changed.
std::string DescribeConflicts(ResolveSession& session);

// Asks until each conflict is decided or skipped, and saves every answer at once. The reply is
// kGoOn, kQuit, kFollowRename or kStageWorkingFile.
Reply AskAboutConflicts(ResolveSession& session);

// For a settled session whose working file has been changed. The reply is kSkipFile, kQuit,
// kStageWorkingFile, kKeepEdits or kDropEdits.
Reply AskAboutEdits(ResolveSession& session);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_DIALOGUE_H_
