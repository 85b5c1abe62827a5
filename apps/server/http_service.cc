#include "apps/server/http_service.h"

#include <cstddef>
#include <string>
#include <utility>

namespace gd::server {
namespace {

http::Response ToResponse(Answer answer) {
  http::Response response{.body = std::move(answer.body)};
  if (answer.type == "LIST" || answer.type == "SCHEMA") {
    response.content_type = "application/json; charset=utf-8";
  }
  response.headers.emplace_back("X-Type", answer.type);
  if (answer.unchecked_count) {
    response.headers.emplace_back("X-Unchecked", std::to_string(*answer.unchecked_count));
  }
  return response;
}

http::Response AsErrorAnswer(http::Response error) {
  constexpr int kTooLarge = 413;
  if (error.status == kTooLarge) {
    error.body += ". To raise it, run `goldendiff serve` with --max-body.";
  }
  return ToResponse({"ERROR", std::move(error.body)});
}

}  // namespace

http::Service HttpService(Protocol& protocol, size_t max_body_size) {
  const auto respond = [&protocol](const http::Request& request) {
    return ToResponse(
        protocol.Respond({request.method, request.path, request.query, request.body}));
  };
  return {.respond = respond, .explain_error = AsErrorAnswer, .max_body_size = max_body_size};
}

}  // namespace gd::server
