#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/os/folders.h"
#include "base/os/this_process.h"
#include "base/os/windows_api.h"

extern "C" __declspec(dllimport) void* NTAPI RtlGetCurrentPeb();

namespace gd::inline base {
namespace {

HANDLE HandleOf(std::FILE* stream) {
  return GetStdHandle(stream == stdin    ? STD_INPUT_HANDLE
                      : stream == stdout ? STD_OUTPUT_HANDLE
                                         : STD_ERROR_HANDLE);
}

// The console outlives us, and the programs after us expect its own code page.
UINT console_code_page = 0;

void RestoreConsole() {
  if (console_code_page != 0) SetConsoleOutputCP(console_code_page);
}

void PrepareConsole() {
  for (std::FILE* stream : {stdout, stderr}) {
    DWORD mode = 0;
    if (!GetConsoleMode(HandleOf(stream), &mode)) continue;
    SetConsoleMode(HandleOf(stream),
                   mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    if (console_code_page == 0) console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
  }
  std::atexit(RestoreConsole);
}

// Without this flag, std::filesystem stops at 260 characters. The manifest sets it only if an
// administrator has allowed long paths, so we set it ourselves, as every program in Go does.
void AllowLongPaths() {
  constexpr size_t kFlagsOffset = 3;
  constexpr std::byte kIsLongPathAware{0x80};
  static_cast<std::byte*>(RtlGetCurrentPeb())[kFlagsOffset] |= kIsLongPathAware;
}

// Held while an Uninterrupted lives. Windows calls the handler on a thread of its own.
SRWLOCK ending_lock = SRWLOCK_INIT;
std::atomic<bool> is_ending_requested = false;
thread_local bool is_uninterrupted = false;

BOOL WINAPI EndWhenAllowed(DWORD /*event*/) {
  is_ending_requested = true;
  AcquireSRWLockExclusive(&ending_lock);
  RestoreConsole();
  ExitProcess(STATUS_CONTROL_C_EXIT);
}

std::optional<char> ReadConsoleKey(HANDLE input) {
  INPUT_RECORD record;
  for (DWORD count = 0; ReadConsoleInputW(input, &record, 1, &count);) {
    const KEY_EVENT_RECORD& key = record.Event.KeyEvent;
    if (record.EventType == KEY_EVENT && key.bKeyDown && key.uChar.UnicodeChar < 0x80) {
      return static_cast<char>(key.uChar.UnicodeChar);
    }
  }
  return std::nullopt;
}

std::optional<char> ReadPipedKey(HANDLE input) {
  char key = 0;
  DWORD count = 0;
  return ReadFile(input, &key, 1, &count, nullptr) && count == 1 ? std::optional(key)
                                                                 : std::nullopt;
}

}  // namespace

void PrepareProcess() {
  constexpr size_t kOutputBufferSize = 1 << 16;
  // In text mode, the C library would turn each \n into \r\n.
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);  // It would be buffered if it leads to a pipe.
  // Unbuffered, as it is on a console, it may write the bytes of one letter apart.
  std::setvbuf(stdout, nullptr, _IOFBF, kOutputBufferSize);
  PrepareConsole();
  AllowLongPaths();
  SetConsoleCtrlHandler(EndWhenAllowed, TRUE);
}

std::string OwnPath() {
  return FromPath(FilledText([](wchar_t* buffer, DWORD capacity) {
    return GetModuleFileNameW(nullptr, buffer, capacity);
  }));
}

std::string EnvironmentVariable(const char* name) {
  return FromWide(FilledText([&](wchar_t* buffer, DWORD capacity) {
    return GetEnvironmentVariableW(ToWide(name).c_str(), buffer, capacity);
  }));
}

std::vector<std::string> EnvironmentVariableNames() {
  std::vector<std::string> names;
  wchar_t* const block = GetEnvironmentStringsW();
  const absl::Cleanup releaser = [block] { FreeEnvironmentStringsW(block); };
  for (std::wstring_view entry = block; !entry.empty(); entry = entry.data() + entry.size() + 1) {
    // An entry that starts with `=` is the current folder of a drive.
    if (entry[0] != L'=') names.push_back(FromWide(entry.substr(0, entry.find(L'='))));
  }
  return names;
}

std::string HomeFolder() {
  // In the order of Git for Windows, whose global settings lie there.
  const std::string on_drive = EnvironmentVariable("HOMEDRIVE") + EnvironmentVariable("HOMEPATH");
  std::string home = EnvironmentVariable("HOME");
  std::error_code ignored;
  if (home.empty() && std::filesystem::is_directory(ToPath(on_drive), ignored)) home = on_drive;
  return FromPath(ToPath(home.empty() ? EnvironmentVariable("USERPROFILE") : home));
}

void IgnoreBrokenPipes() {}  // Windows has no signal for them.

bool IsBrokenPipe() { return errno == EPIPE || _doserrno == ERROR_NO_DATA; }

bool IsTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(stream), &mode);
}

std::string PathOfStream(std::FILE* stream) {
  if (GetFileType(HandleOf(stream)) != FILE_TYPE_DISK) return "";
  return FromWide(FilledText([&](wchar_t* buffer, DWORD capacity) {
    return GetFinalPathNameByHandleW(HandleOf(stream), buffer, capacity, 0);
  }));
}

std::optional<char> ReadKey(std::string_view keys, absl::FunctionRef<void()> prompt) {
  constexpr char kControlC = 3, kControlD = 4, kControlZ = 26;
  const HANDLE input = HandleOf(stdin);
  DWORD saved = 0;
  const bool is_console = GetConsoleMode(input, &saved);
  if (is_console) SetConsoleMode(input, saved & ~ENABLE_PROCESSED_INPUT);  // Ctrl-C is then a key.
  const absl::Cleanup restorer = [&] {
    if (is_console) SetConsoleMode(input, saved);
  };
  prompt();
  while (const std::optional<char> key = (is_console ? ReadConsoleKey : ReadPipedKey)(input)) {
    if (*key == kControlC || *key == kControlD || *key == kControlZ) break;
    if (keys.find(*key) != std::string_view::npos) return key;
  }
  return std::nullopt;
}

Uninterrupted::Uninterrupted() : outermost_(!is_uninterrupted) {
  if (outermost_) AcquireSRWLockShared(&ending_lock);
  is_uninterrupted = true;
}

Uninterrupted::~Uninterrupted() {
  if (!outermost_) return;
  is_uninterrupted = false;
  ReleaseSRWLockShared(&ending_lock);
  if (is_ending_requested) Sleep(INFINITE);  // The handler's thread is ending the process.
}

bool Uninterrupted::Requested() { return is_ending_requested; }

}  // namespace gd::inline base
