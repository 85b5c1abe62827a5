#include "apps/server/uploads.h"

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace gd::server {

std::string Uploads::Keep(std::string bytes) {
  constexpr size_t kMaxWaitingCount = 8;
  const std::lock_guard lock(mutex_);
  if (waiting_.size() == kMaxWaitingCount) waiting_.pop_front();
  waiting_.push_back({std::to_string(++ticket_count_), std::move(bytes)});
  return waiting_.back().ticket;
}

std::string Uploads::Take(const std::string& ticket, std::string_view next) {
  const std::lock_guard lock(mutex_);
  const auto upload = std::ranges::find(waiting_, ticket, &Upload::ticket);
  if (upload == waiting_.end()) {
    throw std::runtime_error("the server no longer has the earlier parts. Post them again.");
  }
  std::string bytes = std::move(upload->bytes);
  waiting_.erase(upload);
  if (bytes.size() + next.size() > max_size_) {
    throw std::runtime_error("the parts are past the limit of " + std::to_string(max_size_ >> 20) +
                             " MiB. To raise it, run `goldendiff serve` with --max-body.");
  }
  bytes += next;
  return bytes;
}

}  // namespace gd::server
