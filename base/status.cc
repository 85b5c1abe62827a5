#include "base/status.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

constexpr absl::string_view kFileKey = "goldendiff/file";
constexpr absl::string_view kLineKey = "goldendiff/line";
constexpr absl::string_view kOffsetKey = "goldendiff/offset";

absl::Status WithPayload(absl::Status status, absl::string_view key, const std::string& value) {
  status.SetPayload(key, absl::Cord(value));
  return status;
}

std::optional<uint64_t> NumberPayload(const absl::Status& status, absl::string_view key) {
  const auto payload = status.GetPayload(key);
  uint64_t number = 0;
  if (!payload || !absl::SimpleAtoi(std::string(*payload), &number)) return std::nullopt;
  return number;
}

}  // namespace

absl::Status WithPrefix(const absl::Status& status, std::string_view prefix) {
  if (status.ok()) return status;
  absl::Status result(status.code(), Concat(prefix, ": ", status.message()));
  status.ForEachPayload(
      [&](absl::string_view key, const absl::Cord& value) { result.SetPayload(key, value); });
  return result;
}

absl::Status InFile(const absl::Status& status, std::string_view file) {
  return WithPayload(WithPrefix(status, file), kFileKey, std::string(file));
}

absl::Status AtLine(const absl::Status& status, uint64_t line) {
  return WithPayload(WithPrefix(status, Concat("line ", line)), kLineKey, Concat(line));
}

absl::Status AtOffset(absl::Status status, uint64_t offset) {
  return WithPayload(std::move(status), kOffsetKey, Concat(offset));
}

ErrorPlace PlaceOf(const absl::Status& status) {
  return {.file = std::string(status.GetPayload(kFileKey).value_or(absl::Cord())),
          .line = NumberPayload(status, kLineKey),
          .offset = NumberPayload(status, kOffsetKey)};
}

}  // namespace gd::inline base
