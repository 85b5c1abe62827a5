#ifndef GOLDENDIFF_APPS_HTTP_SERVER_H_
#define GOLDENDIFF_APPS_HTTP_SERVER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// Serves HTTP to programs on this computer.
//
//   http::Listen(0)->Run({.respond = [](const http::Request&) { return http::Response{...}; }});
namespace gd::http {

struct Request {
  std::string method, path;  // The path and the query are decoded.
  std::multimap<std::string, std::string> query;
  std::string body;  // Decompressed.
};

struct Response {
  int status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;  // Beside no-store and nosniff.
};

struct Service {
  // Called from several threads at once. An exception becomes an error with status 500.
  std::function<Response(const Request&)> respond;
  // May reword the server's own errors, such as 413 for too large a body.
  std::function<Response(Response)> explain_error = std::identity();
  // Asked ten times a second while no client connects.
  std::function<bool()> is_over = [] { return false; };
  size_t max_body_size = size_t{64} << 20;
  // Whether to refuse what a page of another site asks for through the user's browser.
  bool refuses_web_pages = true;
};

class Server {
 public:
  virtual ~Server() = default;

  virtual std::string Origin() const = 0;  // Such as "http://127.0.0.1:4866".

  // Returns when the service is over, and the requests that have arrived are answered.
  virtual void Run(const Service& service) = 0;
};

// Listens on 127.0.0.1; port 0 takes any free one. Throws std::runtime_error if it cannot.
//
// Call it before the command prints anything or changes its folder. A program that was linked with
// handover.cc starts the whole command again here, in another program.
std::unique_ptr<Server> Listen(uint16_t port);

}  // namespace gd::http

#endif  // GOLDENDIFF_APPS_HTTP_SERVER_H_
