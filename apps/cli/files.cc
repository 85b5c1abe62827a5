#include "apps/cli/files.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/git.h"
#include "apps/cli/process.h"
#include "apps/cli/revision_file.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/this_process.h"
#include "base/status.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;

// A pipe or a device is written directly, and may block, so Ctrl-C must not wait for it.
bool IsReplacedWhole(const std::string& path) {
  std::error_code ignored;
  return !fs::is_other(path, ignored);
}

std::string LowerCaseExtension(const fs::path& path) {
  std::string extension = FromPath(path.extension());
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  }
  return extension;
}

// Whether a walk of the folder would read this file.
bool IsInputBelow(const fs::path& file, const fs::path& folder) {
  std::error_code ignored;
  const fs::path real = fs::canonical(file, ignored);
  if (!HasModelExtension(FromPath(real)) && LowerCaseExtension(real) != ".golden") return false;
  const fs::path below = real.lexically_relative(fs::canonical(folder, ignored));
  return !below.empty() && *below.begin() != "..";
}

}  // namespace

bool HasModelExtension(const std::string& path) {
  return std::ranges::count(kRobloxPatterns, "*" + LowerCaseExtension(path)) > 0;
}

std::string ReadFile(const std::string& path) {
  const absl::StatusOr<Input> input = ReadInput(path == "-" ? "./-" : path, UINT64_MAX);
  Check(InFile(input.status(), path));
  return std::string(input->bytes);
}

bool Exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(ToPath(path), ignored);
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

goldendiff::Document OpenDocument(const std::string& path, const goldendiff::Options& options) {
  const std::optional<RevisionFile> file = AsRevisionFile(path);
  goldendiff::Document document =
      file ? OpenRevisionFile(*file, options) : goldendiff::Document::Open(path, options);
  PrintWarnings(document, path);
  return document;
}

void WriteOutput(const std::string& path, std::string_view bytes) {
  if (path == "-") return Print(bytes);
  std::optional<Uninterrupted> uninterrupted;
  if (IsReplacedWhole(path)) uninterrupted.emplace();
  goldendiff::WriteFile(path, bytes);
}

void WriteWithFolders(const std::string& path, std::string_view bytes) {
  std::error_code ignored;  // The write then fails, and says why.
  fs::create_directories(ToPath(path).parent_path(), ignored);
  WriteOutput(path, bytes);
}

void SaveDocument(const goldendiff::Document& document, const std::string& path,
                  const goldendiff::Options& options) {
  const std::string guesses = document.SaveWarnings(path == "-" ? "" : path, options);
  for (const std::string_view line : Split(guesses, '\n')) PrintWarning(line);
  if (path == "-") {
    const std::string bytes = document.Encode(options);
    if (IsTerminal(stdout) && bytes.starts_with("<roblox!")) {
      throw Failure("a binary file is not for a terminal. Redirect it, or use --encoding xml.");
    }
    return Print(bytes);
  }
  std::optional<Uninterrupted> uninterrupted;
  if (IsReplacedWhole(path)) uninterrupted.emplace();
  document.Save(path, goldendiff::Options(options).SetProgress(
                          [](auto&&...) { return !Uninterrupted::Requested(); }));
}

void CheckNotAnInput(const std::string& output, const std::vector<std::string>& inputs) {
  const fs::path target = ToPath(output == "-" ? PathOfStream(stdout) : output);
  std::error_code ignored;
  if (!fs::is_regular_file(target, ignored)) return;
  for (const std::string& input : inputs) {
    if (IsFolder(input)
            ? IsInputBelow(target, input)
            : fs::equivalent(target, input == "-" ? PathOfStream(stdin) : input, ignored)) {
      throw Failure((IsFolder(input) && output != "-" ? output : input) +
                    ": this input is also the output. Write to another file.");
    }
  }
}

InPlaceWatch::InPlaceWatch(std::string output, const std::string& input)
    : output_(std::move(output)) {
  std::error_code ignored;
  if (fs::is_regular_file(output_, ignored) && fs::equivalent(output_, input, ignored)) {
    read_version_ = CurrentVersion();
  }
}

InPlaceWatch::Version InPlaceWatch::CurrentVersion() const {
  std::error_code ignored;
  return {fs::last_write_time(output_, ignored), fs::file_size(output_, ignored)};
}

void InPlaceWatch::CheckUnchanged() const {
  if (!read_version_ || *read_version_ == CurrentVersion()) return;
  throw Failure(output_ +
                ": the file was saved again after it was read, so it is left as it is. "
                "Run the command again.");
}

std::vector<Flag> EncodingFlags() {
  return {OptionFlag("encoding", "auto|binary|xml", "What to write (default: by the extension)"),
          OptionFlag("compression", "lz4|zstd|none", "For the binary encoding (default lz4)")};
}

}  // namespace gd::cli
