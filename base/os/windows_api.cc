#include "base/os/windows_api.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/os/folders.h"
#include "base/os/open_file.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

// Windows passes a path that starts so to the file system as it is, and `/` is then no separator.
constexpr std::wstring_view kVerbatim = LR"(\\?\)";

int ErrnoFor(DWORD error) {
  switch (error) {
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_FILE_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_PATH_NOT_FOUND:
      return ENOENT;
    case ERROR_ACCESS_DENIED:
      return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
      return ENOSPC;
    case ERROR_DIRECTORY:
      return ENOTDIR;
    case ERROR_DIRECTORY_NOT_SUPPORTED:
      return EISDIR;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_WRITE_PROTECT:
      return EROFS;
    default:
      return 0;
  }
}

}  // namespace

std::wstring ToWide(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

std::string FromWide(std::wstring_view wide) {
  constexpr size_t kMostBytesPerUnit = 3;
  std::string utf8(wide.size() * kMostBytesPerUnit, '\0');
  utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  utf8.data(), static_cast<int>(utf8.size()), nullptr, nullptr));
  return utf8;
}

std::wstring FilledText(absl::FunctionRef<DWORD(wchar_t* buffer, DWORD capacity)> fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(text.size() * 2)) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    if (size < text.size()) return text.substr(0, size);
  }
}

std::filesystem::path ToPath(std::string_view utf8) { return ToWide(utf8); }

std::string FromPath(const std::filesystem::path& path) {
  std::string utf8 = FromWide(path.native());
  if (!path.native().starts_with(kVerbatim)) std::ranges::replace(utf8, '\\', '/');
  return utf8;
}

std::wstring SystemPath(std::string_view utf8) {
  // Git gives a driver this name for the missing side of an added or removed file.
  if (utf8 == "/dev/null") return L"NUL";
  std::wstring path = ToWide(utf8);
  if (path.starts_with(kVerbatim)) return path;
  const std::wstring full = FilledText([&](wchar_t* buffer, DWORD capacity) {
    return GetFullPathNameW(path.c_str(), capacity, buffer, nullptr);
  });
  if (full.size() < MAX_PATH) return path;
  return std::wstring(kVerbatim) + (full.starts_with(LR"(\\)") ? L"UNC" + full.substr(1) : full);
}

bool IsLinkToFolder(const std::filesystem::directory_entry& folder) {
  WIN32_FIND_DATAW found;
  const HANDLE search = FindFirstFileW(SystemPath(FromPath(folder)).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  // OneDrive's folders are reparse points too, but stand for no other name.
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(found.dwReserved0);
}

absl::Status WindowsError(DWORD error, std::string_view action) {
  if (const int number = ErrnoFor(error)) return absl::ErrnoToStatus(number, ToAbsl(action));
  if (error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION) {
    return absl::UnavailableError(
        Concat(action, ": another program has the file open. Close it there, and try again."));
  }
  if (error == ERROR_INVALID_NAME) {
    return absl::NotFoundError(Concat(action, R"(: Windows allows none of <>:"|?* in a name)"));
  }
  const std::wstring cause = FilledText([&](wchar_t* buffer, DWORD capacity) {
    constexpr DWORD kOneLine =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    return FormatMessageW(kOneLine, nullptr, error, 0, buffer, capacity, nullptr);
  });
  return absl::UnknownError(Concat(action, ": ", FromWide(cause), "(error ", error, ")"));
}

bool RetryWhileInUse(std::initializer_list<DWORD> errors, absl::FunctionRef<bool()> attempt) {
  constexpr DWORD kPauseMilliseconds = 25, kPatienceMilliseconds = 3000;
  for (DWORD waited = 0; !attempt(); waited += kPauseMilliseconds) {
    if (std::ranges::count(errors, GetLastError()) == 0 || waited >= kPatienceMilliseconds) {
      return false;
    }
    Sleep(kPauseMilliseconds);
  }
  return true;
}

}  // namespace gd::inline base
