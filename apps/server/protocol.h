#ifndef GOLDENDIFF_APPS_SERVER_PROTOCOL_H_
#define GOLDENDIFF_APPS_SERVER_PROTOCOL_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "apps/server/suite_folder.h"
#include "apps/server/uploads.h"

// The requests and answers of docs/reference/server.md, apart from HTTP.
namespace gd::server {

struct Request {
  std::string_view method, route;
  std::multimap<std::string, std::string> query;
  std::string_view body;
};

struct Answer {
  std::string_view type;  // The X-Type header.
  std::string body;
  std::optional<uint64_t> unchecked_count;
};

class Protocol {
 public:
  // `studio` is the user's --studio, or empty. Throws if `folder` is not one.
  Protocol(const std::filesystem::path& folder, std::filesystem::path studio, size_t max_body_size);

  // Safe from any thread. A failure is an answer of type ERROR.
  Answer Respond(const Request& request);

 private:
  Answer Dispatch(const Request& request);

  const SuiteFolder suite_;
  const std::filesystem::path studio_;
  std::mutex sync_mutex_;
  Uploads uploads_;
};

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_PROTOCOL_H_
