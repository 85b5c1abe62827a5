#include "base/os/windows_pipe.h"

#include <string>
#include <string_view>
#include <vector>

#include "base/os/open_file.h"

namespace gd::inline base {
namespace {

constexpr DWORD kPipeSize = 1 << 16;

}  // namespace

absl::StatusOr<OwnedHandle> ChildPipe::Open(Direction direction) {
  // Only a pipe with a name can work in the background.
  const std::wstring name = LR"(\\.\pipe\)" + ToWide(TemporaryName());
  const bool to_child = direction == Direction::kToChild;
  event_ = Own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  transfer_.hEvent = event_.get();
  pipe_ = Own(CreateNamedPipeW(name.c_str(),
                               (to_child ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                                   FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                               PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeSize, kPipeSize, 0, nullptr));
  if (!event_ || !pipe_) return WindowsError(GetLastError(), "cannot make a pipe");
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  const DWORD access =
      to_child ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
  OwnedHandle other_end =
      Own(CreateFileW(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  if (!other_end) return WindowsError(GetLastError(), "cannot make a pipe");
  return other_end;
}

void ChildPipe::Close() {
  if (is_running_) CancelIoEx(pipe_.get(), &transfer_);
  Finish(/*wait=*/true);  // Until then, the system may use the buffer.
  pipe_.reset();
}

void ChildPipe::AddEventTo(std::vector<HANDLE>& events) const {
  if (is_running_) events.push_back(event_.get());
}

void ChildPipe::Started(BOOL result) {
  is_running_ = result || GetLastError() == ERROR_IO_PENDING;
  if (!is_running_) pipe_.reset();
}

std::string_view ChildPipe::Finish(bool wait) {
  DWORD size = 0;
  if (is_running_ && !GetOverlappedResult(pipe_.get(), &transfer_, &size, wait)) {
    if (GetLastError() == ERROR_IO_INCOMPLETE) return {};
    if (GetLastError() != ERROR_OPERATION_ABORTED) pipe_.reset();
  }
  is_running_ = false;
  return {buffer_.data(), size};
}

void ChildPipe::Send(std::string_view& bytes) {
  Finish(/*wait=*/false);
  if (is_running_ || !pipe_ || bytes.empty()) return;
  buffer_ = bytes.substr(0, kPipeSize);
  Started(WriteFile(pipe_.get(), buffer_.data(), static_cast<DWORD>(buffer_.size()), nullptr,
                    &transfer_));
  if (is_running_) bytes.remove_prefix(buffer_.size());
}

bool ChildPipe::Receive(std::string& text) {
  const std::string_view received = Finish(/*wait=*/false);
  text += received;
  if (!is_running_ && pipe_) {
    buffer_.resize(kPipeSize);
    Started(ReadFile(pipe_.get(), buffer_.data(), kPipeSize, nullptr, &transfer_));
  }
  return !received.empty();
}

void ChildPipe::ReceiveRest(std::string& text) {
  if (is_running_) CancelIoEx(pipe_.get(), &transfer_);
  text += Finish(/*wait=*/true);
  DWORD size = 0;
  if (pipe_ && PeekNamedPipe(pipe_.get(), nullptr, 0, nullptr, &size, nullptr) && size > 0) {
    buffer_.resize(size);
    Started(ReadFile(pipe_.get(), buffer_.data(), size, nullptr, &transfer_));
    text += Finish(/*wait=*/true);
  }
  Close();
}

}  // namespace gd::inline base
