// The program behind `goldendiff serve`. It is apart from the command because cpp-httplib is a
// shared library, and loading one would slow the start of every other command.

#include <httplib.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>

#include "absl/strings/str_format.h"
#include "apps/server/protocol.h"

namespace gd::server {
namespace {

constexpr char kLoopback[] = "127.0.0.1";

// A page on any site can make a browser send requests here. Studio sends neither `Origin` nor
// `Sec-Fetch-Site`, and a `Host` that is not ours means a name that was pointed at this computer.
bool IsFromWebPage(const httplib::Request& request, int port) {
  static const std::regex local_host(R"((127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?)",
                                     std::regex::icase);
  const std::string origin = request.get_header_value("Origin");
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  return (request.has_header("Host") &&
          !std::regex_match(request.get_header_value("Host"), local_host)) ||
         (request.has_header("Origin") && origin != absl::StrFormat("http://127.0.0.1:%d", port) &&
          origin != absl::StrFormat("http://localhost:%d", port)) ||
         (request.has_header("Sec-Fetch-Site") && site != "none" && site != "same-origin");
}

// httplib's own parser would take `file=a=b.rbxm` for `file=b.rbxm`.
httplib::Params QueryOf(const httplib::Request& request) {
  httplib::Params query;
  const size_t mark = request.target.find('?');
  if (mark == std::string::npos) return query;
  std::istringstream fields(request.target.substr(mark + 1));
  for (std::string field; std::getline(fields, field, '&');) {
    const size_t equals = field.find('=');
    const std::string value = equals == std::string::npos ? "" : field.substr(equals + 1);
    query.emplace(httplib::detail::decode_url(field.substr(0, equals), true),
                  httplib::detail::decode_url(value, true));
  }
  return query;
}

void Send(const Answer& answer, httplib::Response& response) {
  response.status = 200;
  response.set_header("X-Type", std::string(answer.type));
  if (answer.unchecked_count) {
    response.set_header("X-Unchecked", std::to_string(*answer.unchecked_count));
  }
  response.set_header("X-Content-Type-Options", "nosniff");
  response.set_header("Cache-Control", "no-store");
  const bool is_json = answer.type == "LIST" || answer.type == "SCHEMA";
  response.set_content(answer.body,
                       is_json ? "application/json; charset=utf-8" : "text/plain; charset=utf-8");
}

class Server : public httplib::Server {
 public:
  Server(Protocol& protocol, size_t max_body_mebibytes)
      : protocol_(protocol), max_body_size_(max_body_mebibytes << 20) {
    // With one request to a connection, the unread body of a refused request is never taken for
    // the next request.
    set_keep_alive_max_count(1);
    set_tcp_nodelay(true);
    // The default, SO_REUSEPORT, would let a second server share the port without a word.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    });
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      if (request.method == "POST") return HandlerResponse::Unhandled;
      Send(Respond(request, {}), response);
      return HandlerResponse::Handled;
    });
    Post("[^]{0,64}", [this](const httplib::Request& request, httplib::Response& response,
                             const httplib::ContentReader& reader) {
      Send(RespondToPost(request, reader), response);
    });
    set_error_handler([](const httplib::Request&, httplib::Response& response) {
      Send({"ERROR", absl::StrFormat("the request was not understood (HTTP %d)", response.status)},
           response);
    });
  }

  // Port 0 takes any free one. Returns the port.
  int Bind(int port) {
    port_ = port == 0 ? bind_to_any_port(kLoopback) : bind_to_port(kLoopback, port) ? port : -1;
    if (port_ < 0) {
      throw std::runtime_error(absl::StrFormat(
          "cannot listen on %s:%d: %s. Stop the other program, which may be another "
          "`goldendiff serve`, or choose a port with --port.",
          kLoopback, port, errno == EADDRINUSE ? "the port is in use" : std::strerror(errno)));
    }
    // httplib queues five connections, and a sixth would wait a second to try again.
    ::listen(svr_sock_, SOMAXCONN);
    return port_;
  }

 private:
  Answer Respond(const httplib::Request& request, const std::string& body) {
    if (IsFromWebPage(request, port_)) {
      return {"ERROR", "refused: the Origin, Host or Sec-Fetch-Site is that of a web page"};
    }
    // HTTP lets a client send the whole address in place of the path, and Lune does.
    static const std::regex own_address(R"(^http://(127\.0\.0\.1|localhost)(:\d{1,5})?)");
    const std::string route = std::regex_replace(request.path, own_address, "");
    return protocol_.Respond({request.method, route, QueryOf(request), body});
  }

  Answer RespondToPost(const httplib::Request& request, const httplib::ContentReader& reader) {
    if (request.is_multipart_form_data()) return {"ERROR", "post the golden itself, not a form"};
    std::string body;
    bool too_large = request.get_header_value<uint64_t>("Content-Length") > max_body_size_;
    const bool complete = reader([&](const char* data, size_t size) {
      too_large = too_large || size > max_body_size_ - body.size();
      if (!too_large) body.append(data, size);
      // A client that is still sending cannot read the refusal, so take the rest unless it would
      // have to be decompressed.
      return !too_large || !request.has_header("Content-Encoding");
    });
    if (too_large) {
      return {"ERROR", absl::StrFormat("the body is past the limit of %d MiB. To raise it, run "
                                       "`goldendiff serve` with --max-body.",
                                       max_body_size_ >> 20)};
    }
    return complete ? Respond(request, body) : Answer{"ERROR", "the body did not arrive whole"};
  }

  Protocol& protocol_;
  const size_t max_body_size_;
  int port_ = 0;
};

}  // namespace
}  // namespace gd::server

int main(int argc, char** argv) {
  try {
    if (argc != 5) throw std::runtime_error("start this program with `goldendiff serve`");
    const char *folder = argv[1], *studio = argv[2], *port = argv[3], *max_body = argv[4];
    gd::server::Protocol protocol(folder, studio);
    gd::server::Server server(protocol, std::stoul(max_body));
    const int bound_port = server.Bind(std::stoi(port));
    absl::FPrintF(stderr, "Serving %s at http://%s:%d. Press Ctrl-C to stop.\n", folder,
                  gd::server::kLoopback, bound_port);
    if (!server.listen_after_bind()) throw std::runtime_error("the server stopped listening");
  } catch (const std::exception& error) {
    absl::FPrintF(stderr, "error: %s\n", error.what());
    return 2;
  }
}
