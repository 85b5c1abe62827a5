#ifndef GOLDENDIFF_BASE_OS_WINDOWS_API_H_
#define GOLDENDIFF_BASE_OS_WINDOWS_API_H_

#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

// What the windows_*.cc files share. They call only the UTF-16 functions, because the library also
// runs in programs whose code page is not UTF-8.
namespace gd::inline base {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// Null for either of the two values by which Windows says that it has no handle to give.
inline OwnedHandle Own(HANDLE handle) {
  return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

std::wstring ToWide(std::string_view utf8);
std::string FromWide(std::wstring_view wide);

// Calls a function that fills a buffer and returns the text's size, or the size that it needs.
std::wstring FilledText(absl::FunctionRef<DWORD(wchar_t* buffer, DWORD capacity)> fill);

// The path in a form that Windows accepts at any length.
std::wstring SystemPath(std::string_view utf8);

// A common error gets the words that it has on other systems.
absl::Status WindowsError(DWORD error, std::string_view action);

// Repeats `attempt` for a few seconds while it fails with one of these errors. Studio holds a file
// while it saves, and a virus scanner or a sync client holds one just after.
bool RetryWhileInUse(std::initializer_list<DWORD> errors, absl::FunctionRef<bool()> attempt);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_WINDOWS_API_H_
