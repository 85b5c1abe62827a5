// Written for cpp-httplib 0.11, which Debian 12 has, and for the later version of the releases.

#include <httplib.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include "apps/http/server.h"
#include "base/text.h"

namespace gd::http {
namespace {

constexpr char kLoopback[] = "127.0.0.1";
constexpr std::chrono::milliseconds kIdleInterval(100);
// Browsers open connections that they never use, and Run() waits for those before it returns.
constexpr int kSecondsToFirstByte = 2;

// A page on any site can make a browser send requests here. Studio sends neither `Origin` nor
// `Sec-Fetch-Site`, and a `Host` that is not ours means a name that was pointed at this computer.
bool IsFromWebPage(const httplib::Request& request, int port) {
  static const std::regex local_host(R"((127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?)",
                                     std::regex::icase);
  const std::string origin = request.get_header_value("Origin");
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  return (request.has_header("Host") &&
          !std::regex_match(request.get_header_value("Host"), local_host)) ||
         (request.has_header("Origin") && origin != Concat("http://127.0.0.1:", port) &&
          origin != Concat("http://localhost:", port)) ||
         (request.has_header("Sec-Fetch-Site") && site != "none" && site != "same-origin");
}

// HTTP lets a client send the whole address in place of the path, and Lune does.
std::string PathOf(const httplib::Request& request) {
  static const std::regex own_address(R"(^http://(127\.0\.0\.1|localhost)(:\d{1,5})?)");
  return std::regex_replace(request.path, own_address, "");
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

void Send(const Response& response, const httplib::Request& request, httplib::Response& reply) {
  // httplib has no setting to send a body whole and as it is. It would spend seconds on Brotli to
  // save a millisecond of copying.
  auto& own_request = const_cast<httplib::Request&>(request);  // NOLINT(*-const-cast)
  own_request.headers.erase("Accept-Encoding");
  own_request.ranges.clear();

  reply.status = response.status;
  for (const auto& [name, value] : response.headers) reply.set_header(name, value);
  reply.set_header("X-Content-Type-Options", "nosniff");
  reply.set_header("Cache-Control", "no-store");
  reply.set_content(response.body, response.content_type);
}

// httplib's own pool has eight threads, so eight silent clients would keep all others waiting.
class ThreadPerConnection : public httplib::TaskQueue {
 public:
  using Accepted = decltype(std::declval<TaskQueue>().enqueue({}));  // void in 0.11, then bool.

  explicit ThreadPerConnection(std::function<void()> when_idle)
      : when_idle_(std::move(when_idle)) {}

  Accepted enqueue(std::function<void()> converse) override {
    conversations_.remove_if([](const std::future<void>& conversation) {
      return conversation.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    conversations_.push_back(std::async(std::launch::async, std::move(converse)));
    return static_cast<Accepted>(true);
  }
  void shutdown() override { conversations_.clear(); }
  void on_idle() override { when_idle_(); }

 private:
  std::function<void()> when_idle_;
  std::list<std::future<void>> conversations_;  // Each waits for its thread when it is destroyed.
};

class HttplibServer : public http::Server, private httplib::Server {
 public:
  explicit HttplibServer(int port) {
    // With one request to a connection, the unread body of a refused request is never taken for
    // the next request.
    set_keep_alive_max_count(1);
    set_keep_alive_timeout(kSecondsToFirstByte);
    set_idle_interval(kIdleInterval);
    set_tcp_nodelay(true);
    set_socket_options(KeepPortToOurselves);
    port_ = port == 0 ? bind_to_any_port(kLoopback) : bind_to_port(kLoopback, port) ? port : -1;
    if (port_ < 0) {
      throw std::runtime_error(Concat(
          "cannot listen on ", kLoopback, ":", port,
          ": the port is in use, or not allowed. Stop the other program, which may be another "
          "`goldendiff serve`, or choose a port with --port."));
    }
    // httplib queues five connections, and a sixth would wait a second to try again.
    ::listen(svr_sock_, SOMAXCONN);
  }

  std::string Origin() const override { return Concat("http://", kLoopback, ":", port_); }

  void Run(const Service& service) override {
    service_ = service;
    new_task_queue = [this] {
      return new ThreadPerConnection([this] {
        if (service_.is_over()) stop();
      });
    };
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& reply) {
      if (request.method == "POST") return HandlerResponse::Unhandled;
      Send(Respond(request, {}), request, reply);
      return HandlerResponse::Handled;
    });
    // std::regex recurses for each character, so the length needs a bound.
    Post(R"([\s\S]{0,128})", [this](const httplib::Request& request, httplib::Response& reply,
                                    const httplib::ContentReader& reader) {
      Send(RespondToPost(request, reader), request, reply);
    });
    set_error_handler([this](const httplib::Request& request, httplib::Response& reply) {
      if (reply.has_header("Cache-Control")) return;  // Send() has been here.
      const std::string why = Concat("the request was not understood (HTTP ", reply.status, ")");
      Send(Error(reply.status, why), request, reply);
    });
    if (!listen_after_bind()) throw std::runtime_error("the server stopped listening");
  }

 private:
  // httplib's default would let a second server share the port without a word.
  static void KeepPortToOurselves(socket_t socket) {
#ifdef _WIN32
    constexpr int kOption = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int kOption = SO_REUSEADDR;
#endif
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, kOption, reinterpret_cast<const char*>(&yes), sizeof(yes));
  }

  Response Error(int status, std::string why) const {
    return service_.explain_error({.status = status, .body = std::move(why)});
  }

  Response Respond(const httplib::Request& request, std::string body) const {
    if (service_.refuses_web_pages && IsFromWebPage(request, port_)) {
      return Error(403, "refused: the Origin, Host or Sec-Fetch-Site is that of a web page");
    }
    try {
      return service_.respond({request.method, PathOf(request), QueryOf(request), std::move(body)});
    } catch (const std::exception& error) {
      return Error(500, error.what());
    }
  }

  Response RespondToPost(const httplib::Request& request,
                         const httplib::ContentReader& reader) const {
    if (request.is_multipart_form_data()) return Error(415, "post the content itself, not a form");
    std::string body;
    bool too_large = false;
    const bool complete = reader([&](const char* data, size_t size) {
      too_large = too_large || size > service_.max_body_size - body.size();
      if (!too_large) body.append(data, size);
      // A client that is still sending cannot read the refusal, so take the rest unless it would
      // have to be decompressed.
      return !too_large || !request.has_header("Content-Encoding");
    });
    if (too_large) {
      return Error(413,
                   Concat("the body is past the limit of ", service_.max_body_size >> 20, " MiB"));
    }
    if (!complete) return Error(400, "the body did not arrive whole");
    return Respond(request, std::move(body));
  }

  Service service_;
  int port_ = 0;
};

}  // namespace

std::unique_ptr<Server> Listen(uint16_t port) { return std::make_unique<HttplibServer>(port); }

}  // namespace gd::http
