// Bodies that arrive in parts, because Studio may not post more than a megabyte at once.
//
//   const std::string ticket = uploads.Keep(first_part);
//   const std::string body = uploads.Take(ticket, last_part);
#ifndef GOLDENDIFF_APPS_SERVER_UPLOADS_H_
#define GOLDENDIFF_APPS_SERVER_UPLOADS_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <string_view>

namespace gd::server {

// Safe from any thread.
class Uploads {
 public:
  explicit Uploads(size_t max_size) : max_size_(max_size) {}

  // Returns a ticket for the bytes. Only the newest few are kept, since a client may never return.
  std::string Keep(std::string bytes);
  // What was kept, and then `next`. A ticket is good once. Throws if the whole is past the limit.
  std::string Take(const std::string& ticket, std::string_view next);

 private:
  struct Upload {
    std::string ticket, bytes;
  };

  const size_t max_size_;
  std::mutex mutex_;
  uint64_t ticket_count_ = 0;
  std::deque<Upload> waiting_;  // Oldest first.
};

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_UPLOADS_H_
