#include "apps/cli/resolve_server.h"

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>
#include <mutex>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "apps/cli/console.h"
#include "apps/cli/resolve_page/files.h"
#include "apps/http/server.h"
#include "base/os/process.h"
#include "base/os/this_process.h"
#include "base/text.h"
#include "bazel/embedded_file.h"

namespace gd::cli {
namespace {

// An open page calls every few seconds, but a browser may put a hidden one to sleep.
constexpr std::chrono::seconds kLongestAbsence = std::chrono::hours(1);
// A page that is reloaded says that it leaves, and then calls again.
constexpr std::chrono::seconds kTimeToReload(5);

constexpr std::string_view kResolvePagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "frame-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'";

// "/", 128 bits from the system's secure source, and "/".
std::string SecretFolder() {
  std::random_device source;
  std::string folder = "/";
  for (int digit = 0; digit < 32; ++digit) folder += "0123456789abcdef"[source() % 16];
  return folder + "/";
}

// Takes the same time wherever the two differ.
bool StartsWithSecret(std::string_view path, std::string_view secret) {
  if (path.size() < secret.size()) return false;
  int difference = 0;
  for (size_t index = 0; index < secret.size(); ++index) difference |= path[index] ^ secret[index];
  return difference == 0;
}

http::Response JsonResponse(const nlohmann::json& json) {
  return {.content_type = "application/json",
          .body = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

http::Response PageFile(std::string_view name) {
  const std::string_view content = EmbeddedContent(ResolvePageFiles(), name);
  if (content.empty()) return {.status = 404, .body = "There is no such page."};
  const std::string_view extension = name.substr(name.rfind('.') + 1);
  return {.content_type =
              Concat("text/", extension == "js" ? "javascript" : extension, "; charset=utf-8"),
          .body = std::string(content),
          .headers = {{"Content-Security-Policy", std::string(kResolvePagePolicy)}}};
}

// Other programs can see the link, as an argument of the browser. So it only leads, once, to the
// folder that holds the page. A cookie would not do: browsers send it to every port.
class ResolveSite {
 public:
  explicit ResolveSite(ResolveBoard& board) : board_(board) {}

  const std::string& link() const { return link_; }
  bool IsOver() const { return is_over_ || Clock::now() > deadline_.load(); }

  http::Response Respond(const http::Request& request) {
    http::Response response = Route(request);
    // A report links to other sites, which must not learn the folder.
    response.headers.emplace_back("Referrer-Policy", "no-referrer");
    return response;
  }

 private:
  using Clock = std::chrono::steady_clock;

  http::Response Route(const http::Request& request) {
    if (request.method == "GET" && StartsWithSecret(request.path, link_) &&
        !is_link_used_.exchange(true)) {
      return {.status = 303, .headers = {{"Location", ".." + folder_}}};
    }
    if (!StartsWithSecret(request.path, folder_)) {
      return {.status = 403,
              .body =
                  "This link is wrong, or has been used. For a new one, press Ctrl-C where "
                  "`goldendiff git resolve --browser` runs, and run it again."};
    }
    const std::string name = request.path.substr(folder_.size());
    deadline_ = Clock::now() + (name == "leave" ? kTimeToReload : kLongestAbsence);
    if (name == "leave" || name == "stay") return JsonResponse(nullptr);
    try {
      if (request.method == "POST") return Act(name, nlohmann::json::parse(request.body));
      if (name == "ours" || name == "theirs") return Report(name, request);
      return PageFile(name.empty() ? "page.html" : name);
    } catch (const std::runtime_error& error) {
      return {.status = 409, .body = error.what()};
    } catch (const std::exception& error) {
      return {.status = 400, .body = Concat("The request was not understood: ", error.what())};
    }
  }

  http::Response Report(const std::string& side, const http::Request& request) {
    const auto file = request.query.find("file");
    const size_t index = file == request.query.end() ? 0 : std::stoul(file->second);
    const std::scoped_lock lock(mutex_);
    return {.content_type = "text/html; charset=utf-8",
            .body = board_.Report(index, side == "ours" ? kOurs : kTheirs)};
  }

  http::Response Act(const std::string& action, const nlohmann::json& request) {
    const std::scoped_lock lock(mutex_);
    if (action == "locate") return JsonResponse(board_.Locate(request));
    if (action == "source") return JsonResponse(board_.Source(request));
    if (action == "quit") {
      is_over_ = true;
      return JsonResponse(board_.Farewell());
    }
    if (action == "decide") {
      board_.Decide(request);
    } else if (action == "restart") {
      board_.Restart(request.at("file"));
    } else if (action == "save") {
      board_.Save(request);
    } else if (action != "state") {
      return {.status = 404, .body = "There is no such action."};
    }
    const nlohmann::json state = board_.State(request.at("file"));
    if (board_.finished()) is_over_ = true;
    return JsonResponse(state);
  }

  ResolveBoard& board_;
  std::mutex mutex_;  // Guards the board.
  const std::string link_ = SecretFolder(), folder_ = SecretFolder();
  std::atomic<bool> is_link_used_ = false, is_over_ = false;
  std::atomic<Clock::time_point> deadline_ = Clock::now() + kLongestAbsence;
};

}  // namespace

void ServeResolvePage(http::Server& server, ResolveBoard& board, bool opens_browser) {
  ResolveSite site(board);
  const std::string link = server.Origin() + site.link();
  Print("\nSettle the conflicts at this link, which works once. Press Ctrl-C to stop.\n" + link +
        "\n");
  if (const absl::Status opened = opens_browser ? OpenInBrowser(link) : absl::OkStatus();
      !opened.ok()) {
    PrintWarning(Concat("open the link yourself: ", opened.message()));
  }
  // Ctrl-C waits for a request that is writing a file.
  const Uninterrupted uninterrupted;
  // The secret guards the page, which may be inside an editor or behind a forwarded port.
  server.Run({.respond = [&](const http::Request& request) { return site.Respond(request); },
              .is_over = [&] { return site.IsOver() || Uninterrupted::Requested(); },
              .refuses_web_pages = false});
}

}  // namespace gd::cli
