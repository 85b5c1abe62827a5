#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_SERVER_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_SERVER_H_

#include "apps/cli/resolve_board.h"
#include "apps/http/server.h"

// Serves the page of `git resolve --browser` to one browser on this computer.
//
//   ServeResolvePage(*http::Listen(0), board, /*opens_browser=*/true);
//   return board.finished() ? kSuccess : kDifferent;
namespace gd::cli {

// Prints a link that works once. Returns when every file is finished or the user leaves the page.
void ServeResolvePage(http::Server& server, ResolveBoard& board, bool opens_browser);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_SERVER_H_
