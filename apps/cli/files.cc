#include "apps/cli/files.h"

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;

// A pipe or a device is written directly, and may block, so Ctrl-C must not wait for it.
bool IsReplacedWhole(const std::string& path) {
  std::error_code ignored;
  return !fs::is_other(path, ignored);
}

}  // namespace

std::string ReadRest(std::FILE* file, const std::string& name) {
  constexpr size_t kStepSize = 1 << 16;
  std::string bytes;
  size_t size = 0;
  while (size == bytes.size()) {
    bytes.resize(size + kStepSize);
    size += std::fread(&bytes[size], 1, kStepSize, file);
  }
  bytes.resize(size);
  if (std::ferror(file) != 0) throw Failure(name + ": cannot read: " + std::strerror(errno));
  return bytes;
}

std::string ReadFile(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw Failure(path + ": cannot open: " + std::strerror(errno));
  return ReadRest(file.get(), path);
}

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

goldendiff::Document OpenDocument(const std::string& path, const goldendiff::Options& options) {
  goldendiff::Document document = goldendiff::Document::Open(path, options);
  PrintWarnings(document, path);
  return document;
}

void WriteOutput(const std::string& path, std::string_view bytes) {
  if (path == "-") return Print(bytes);
  std::optional<Uninterrupted> uninterrupted;
  if (IsReplacedWhole(path)) uninterrupted.emplace();
  goldendiff::WriteFile(path, bytes);
}

void SaveDocument(const goldendiff::Document& document, const std::string& path,
                  const goldendiff::Options& options) {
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
  const fs::path target = output == "-" ? "/dev/stdout" : output;
  std::error_code ignored;
  if (!fs::is_regular_file(target, ignored)) return;
  for (const std::string& input : inputs) {
    if (fs::equivalent(target, input == "-" ? "/dev/stdin" : input, ignored)) {
      throw Failure(input + ": this input is also the output. Write to another file.");
    }
  }
}

std::vector<Flag> EncodingFlags() {
  return {OptionFlag("encoding", "auto|binary|xml", "What to write (default: by the extension)"),
          OptionFlag("compression", "lz4|zstd|none", "For the binary encoding (default lz4)")};
}

}  // namespace gd::cli
