#include "apps/server/suite_folder.h"

#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "base/os/files.h"
#include "codec/extensions/extensions.h"

namespace gd::server {

namespace fs = std::filesystem;

namespace {

std::string Extension(const fs::path& path) {
  return absl::AsciiStrToLower(FromPath(path.extension()));
}

}  // namespace

SuiteFolder::SuiteFolder(const fs::path& root) {
  RequireFolder(root);
  root_ = fs::canonical(root);
}

bool SuiteFolder::Holds(const fs::path& path) const {
  // weakly_canonical stops at a link whose target is missing, but a write would follow it.
  constexpr int kMaxLinks = 40;
  fs::path next = path;
  for (int links = 0; links < kMaxLinks; ++links) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(next, error);
    if (error) return false;
    if (!fs::is_symlink(real, error)) return IsWithin(real, root_);
    next = real.parent_path() / fs::read_symlink(real);
  }
  return false;
}

fs::path SuiteFolder::Resolve(std::string_view relative) const {
  const fs::path path = ToPath(relative);
  if (relative.empty() || relative.find('\0') != std::string_view::npos || path.has_root_path() ||
      std::find(path.begin(), path.end(), "..") != path.end() || !Holds(root_ / path)) {
    throw std::runtime_error(
        absl::StrFormat("\"%s\" is not a path inside the served folder", relative));
  }
  return root_ / path;
}

std::vector<std::string> SuiteFolder::Inputs() const {
  std::vector<std::string> inputs;
  WalkWhole(root_, [&](const fs::directory_entry& entry) {
    if (IsHidden(entry)) return false;
    if (HasModelExtension(FromPath(entry)) && (!entry.is_symlink() || Holds(entry)) &&
        entry.is_regular_file()) {
      inputs.push_back(FromPath(entry.path().lexically_relative(root_)));
    }
    return true;
  });
  std::sort(inputs.begin(), inputs.end());
  return inputs;
}

void WalkWhole(const fs::path& folder, VisitEntry visit) {
  const std::vector<absl::Status> failures = WalkFolder(folder, visit);
  if (!failures.empty()) throw std::runtime_error(std::string(failures[0].message()));
}

void RequireFolder(const fs::path& path) {
  if (!fs::is_directory(path)) throw std::runtime_error(FromPath(path) + " is not a folder");
}

bool IsWithin(const fs::path& inner, const fs::path& outer) {
  return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

std::string ReadBytes(const fs::path& path) {
  const absl::StatusOr<Input> input = ReadInput(FromPath(path));
  if (!input.ok()) throw std::runtime_error("cannot read " + FromPath(path));
  return std::string(input->bytes);
}

void WriteBytes(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!file.write(bytes.data(), std::ssize(bytes)).flush()) {
    throw std::runtime_error("cannot write " + FromPath(path) + ": " + std::strerror(errno));
  }
}

std::string ReadForStudio(const fs::path& path) {
  std::string bytes = ReadBytes(path);
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  size_t next = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0, header_size = 0;
  while ((next = bytes.find_first_not_of(" \t\r\n", next)) < bytes.size() && bytes[next] == '#') {
    next = std::min(bytes.find('\n', next), bytes.size() - 1) + 1;
    header_size = bytes.find_first_not_of("\r\n", next);
  }
  // Under another extension, only a model is XML: a Markdown page may start with `#` and `<` too.
  const std::string_view start = HasModelExtension(FromPath(path)) ? "<" : "<roblox";
  if (next < bytes.size() && std::string_view(bytes).substr(next).starts_with(start)) {
    bytes.erase(0, header_size);
  }
  return bytes;
}

std::string HashedPath(const fs::path& path, std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return absl::StrFormat("goldendiff-hashed/%016x%016x%s", hash.high64, hash.low64,
                         Extension(path));
}

}  // namespace gd::server
