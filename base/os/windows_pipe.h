#ifndef GOLDENDIFF_BASE_OS_WINDOWS_PIPE_H_
#define GOLDENDIFF_BASE_OS_WINDOWS_PIPE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/os/windows_api.h"

namespace gd::inline base {

// Our end of a pipe to or from a child. No call waits: a transfer goes on in the background.
class ChildPipe {
 public:
  enum class Direction : uint8_t { kToChild, kFromChild };

  ChildPipe() = default;
  ChildPipe(const ChildPipe&) = delete;
  ChildPipe& operator=(const ChildPipe&) = delete;
  ~ChildPipe() { Close(); }

  // Returns the child's end.
  absl::StatusOr<OwnedHandle> Open(Direction direction);
  void Close();

  // Adds an event that is set when the running transfer ends, if one is running.
  void AddEventTo(std::vector<HANDLE>& events) const;

  // Once the last piece has gone, takes the next from the start of `bytes`.
  void Send(std::string_view& bytes);
  bool IsSending() const { return is_running_; }

  // Appends what has come, and asks for more. Returns whether anything came.
  bool Receive(std::string& text);
  // Appends all that the pipe holds now, and closes it.
  void ReceiveRest(std::string& text);

 private:
  void Started(BOOL result);
  // Ends the running transfer if it is over or if `wait` is set. Gives the bytes that it moved.
  std::string_view Finish(bool wait);

  OwnedHandle pipe_, event_;
  OVERLAPPED transfer_{};
  std::string buffer_;
  bool is_running_ = false;
};

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_WINDOWS_PIPE_H_
