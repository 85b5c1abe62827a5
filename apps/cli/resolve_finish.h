#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_FINISH_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_FINISH_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "apps/cli/git_operation.h"
#include "apps/cli/resolve_session.h"

// The end of `git resolve`, which is the same on a terminal and in the browser.
//
//   Announce(FinishFile(session, Reply::kKeepEdits));
//   Announce(DescribeNextStep(session.operation()));
namespace gd::cli {

// What the user wants done with a file.
enum class Reply : uint8_t {
  kGoOn,
  kSkipFile,
  kQuit,
  kFollowRename,
  kStageWorkingFile,
  kKeepEdits,
  kDropEdits,
};

// Stages the file, and returns the news of it. The reply is kStageWorkingFile, or for a settled
// session kKeepEdits or kDropEdits.
std::string FinishFile(ResolveSession& session, Reply reply);

// For when every file that was asked for is finished.
std::string DescribeNextStep(const GitOperation& operation);

// Prints news of a file that is already written. It cannot fail, since an error would say that the
// file was not.
void Announce(std::string_view text);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_FINISH_H_
