#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "base/os/files.h"
#include "base/os/open_file.h"
#include "base/os/windows_api.h"

namespace gd::inline base {
namespace {

absl::Status ReadError() { return WindowsError(GetLastError(), "cannot read"); }

class WindowsInput final : public OpenInput {
 public:
  explicit WindowsInput(HANDLE file) : file_(file) {}

 private:
  absl::StatusOr<State> CurrentState() override {
    if (GetFileType(file_) != FILE_TYPE_DISK) return State{.is_file = false};
    BY_HANDLE_FILE_INFORMATION file;
    if (!GetFileInformationByHandle(file_, &file)) return ReadError();
    if ((file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
      return WindowsError(ERROR_DIRECTORY_NOT_SUPPORTED, "cannot read");
    }
    const FILETIME time = file.ftLastWriteTime;
    return State{true, uint64_t{file.nFileSizeHigh} << 32 | file.nFileSizeLow,
                 uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime};
  }

  absl::StatusOr<size_t> ReadSome(std::span<std::byte> buffer) override {
    DWORD count = 0;
    if (ReadFile(file_, buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr)) {
      return count;
    }
    if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF) return 0;
    return ReadError();
  }

  absl::Status MoveBack(size_t size) override {
    const LARGE_INTEGER distance{.QuadPart = -static_cast<LONGLONG>(size)};
    return SetFilePointerEx(file_, distance, nullptr, FILE_CURRENT) ? absl::OkStatus()
                                                                    : ReadError();
  }

  const HANDLE file_;
};

}  // namespace

absl::StatusOr<Input> ReadInput(const std::string& path, uint64_t max_bytes) {
  if (path == "-") return WindowsInput(GetStdHandle(STD_INPUT_HANDLE)).ReadWhole(max_bytes);
  const std::wstring name = SystemPath(path);
  OwnedHandle file;
  const bool is_open = RetryWhileInUse({ERROR_SHARING_VIOLATION}, [&] {
    // Sharing everything, so that our read never makes a save in Studio fail.
    file = Own(CreateFileW(name.c_str(), GENERIC_READ,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    return file != nullptr;
  });
  if (!is_open) return ReadError();
  return WindowsInput(file.get()).ReadWhole(max_bytes);
}

}  // namespace gd::inline base
