#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/open_file.h"
#include "base/os/windows_api.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

absl::Status WriteError(DWORD error = GetLastError()) {
  return WindowsError(error, "cannot write");
}

absl::Status WriteTo(HANDLE file, Producer produce) {
  return WriteAll(produce, [file](std::string_view bytes) -> absl::StatusOr<size_t> {
    DWORD count = 0;
    if (WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) {
      return count;
    }
    return WriteError();
  });
}

// NUL, CON and named pipes.
bool IsDevice(const std::wstring& path) {
  return FilledText([&](wchar_t* buffer, DWORD capacity) {
           return GetFullPathNameW(path.c_str(), capacity, buffer, nullptr);
         })
      .starts_with(LR"(\\.\)");
}

// Who may use the file. Empty if it is missing, or if its file system keeps no such list.
std::vector<std::byte> AccessListOf(const std::wstring& path) {
  DWORD size = 0;
  GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> list(size);
  if (!GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size))
    return {};
  return list;
}

bool SetDeletedOnClose(HANDLE file, bool deleted) {
  FILE_DISPOSITION_INFO disposition{deleted};
  return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof(disposition));
}

absl::Status MoveOver(const std::wstring& source, const std::wstring& target) {
  // Windows says "access denied" for a target that is open, too.
  if (RetryWhileInUse({ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION}, [&] {
        return MoveFileExW(source.c_str(), target.c_str(),
                           MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
      })) {
    return absl::OkStatus();
  }
  const DWORD error = GetLastError();
  const OwnedHandle alone = Own(
      CreateFileW(target.c_str(), GENERIC_READ | DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  return WriteError(!alone && GetLastError() == ERROR_SHARING_VIOLATION ? GetLastError() : error);
}

}  // namespace

absl::Status WriteFileAtomically(const std::string& path, Producer produce) {
  if (const std::wstring name = SystemPath(path); IsDevice(name)) {
    const OwnedHandle device = Own(CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_WRITE,
                                               nullptr, OPEN_EXISTING, 0, nullptr));
    return device ? WriteTo(device.get(), produce) : WriteError();
  }
  const std::filesystem::path followed = FollowLinks(ToPath(path));
  const std::wstring target = SystemPath(FromPath(followed));
  DWORD attributes = GetFileAttributesW(target.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) attributes = 0;
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return WriteError(ERROR_DIRECTORY_NOT_SUPPORTED);
  // With this, Git LFS and Perforce say that a file is locked.
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) return WriteError(ERROR_ACCESS_DENIED);

  const std::wstring temporary =
      SystemPath(FromPath(followed.parent_path() / ("." + TemporaryName())));
  std::vector<std::byte> access = AccessListOf(target);
  SECURITY_ATTRIBUTES security{sizeof(security), access.empty() ? nullptr : access.data()};
  OwnedHandle file = Own(CreateFileW(temporary.c_str(), GENERIC_WRITE | DELETE, 0, &security,
                                     CREATE_NEW, attributes & FILE_ATTRIBUTE_HIDDEN, nullptr));
  if (!file) return WriteError();
  absl::Cleanup remover = [&] {
    file.reset();
    DeleteFileW(temporary.c_str());
  };
  // Until it is complete, the file vanishes with its process, so even Ctrl-C leaves nothing behind.
  const bool vanishes = SetDeletedOnClose(file.get(), true);
  GD_RETURN_IF_ERROR(WriteTo(file.get(), produce));
  // A full disk may show only now, and a power cut must not leave the name on an empty file.
  if (!FlushFileBuffers(file.get())) return WriteError();
  if (vanishes && !SetDeletedOnClose(file.get(), false)) return WriteError();
  file.reset();
  GD_RETURN_IF_ERROR(MoveOver(temporary, target));
  std::move(remover).Cancel();
  return absl::OkStatus();
}

absl::StatusOr<TemporaryFolder> TemporaryFolder::Make() {
  // It lies in the user's profile, which others cannot enter.
  const std::filesystem::path parent =
      FilledText([](wchar_t* buffer, DWORD capacity) { return GetTempPathW(capacity, buffer); });
  const std::string path = FromPath(parent / TemporaryName());
  if (!CreateDirectoryW(SystemPath(path).c_str(), nullptr)) {
    const DWORD error = GetLastError();
    return WindowsError(error, Concat("cannot make the folder ", path));
  }
  TemporaryFolder folder;
  folder.path_ = ToPath(path);
  return folder;
}

}  // namespace gd::inline base
