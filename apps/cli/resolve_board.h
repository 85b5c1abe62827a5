#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_BOARD_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_BOARD_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/git_operation.h"
#include "apps/cli/resolve_session.h"
#include "apps/cli/resolve_views.h"
#include "lib/goldendiff.hpp"

// The files in conflict as the browser's page sees them, and what the page can do to them.
// resolve_page/server.js has the types of the requests and answers. Each member throws if it fails.
//
//   board.Decide({{"file", 0}, {"keys", {key}}, {"choice", "theirs"}});
//   Send(board.State(0));
namespace gd::cli {

class ResolveBoard {
 public:
  using Opener = std::function<ResolveSession(const UnmergedFile&)>;
  ResolveBoard(const std::vector<UnmergedFile>& files, GitOperation operation, Opener open);

  bool finished() const;
  // What the user should do once the page has ended.
  std::string Farewell() const;

  // A file that cannot be opened has its error in the state.
  nlohmann::json State(size_t file);
  std::string Report(size_t file, MergeSide side);
  nlohmann::json Locate(const nlohmann::json& request);
  nlohmann::json Source(const nlohmann::json& request);

  void Decide(const nlohmann::json& request);
  void Restart(size_t file);
  void Save(const nlohmann::json& request);

 private:
  struct Entry {
    UnmergedFile file;
    std::string outcome;  // Empty until the file is finished.
  };

  void Close();
  void NoticeOutsideChanges(size_t file);
  ResolveSession& Session(size_t file);
  const SideViews& Views(size_t file);
  nlohmann::json DescribeFile(size_t file);

  std::vector<Entry> entries_;
  GitOperation operation_;
  Opener open_;
  bool git_moved_on_ = false;

  // Only one file is in memory at a time.
  size_t open_file_ = 0;
  std::optional<ResolveSession> session_;
  std::optional<SideViews> views_;
  // Counts the sessions, so that a page cannot drop work that it has not shown.
  uint32_t opening_ = 0;
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_BOARD_H_
