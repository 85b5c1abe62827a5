#ifndef GOLDENDIFF_APPS_CLI_FILES_H_
#define GOLDENDIFF_APPS_CLI_FILES_H_

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

// Each of these throws if it fails.
namespace gd::cli {

std::string ReadFile(const std::string& path);
bool Exists(const std::string& path);
bool IsFolder(const std::string& path);
bool HasModelExtension(const std::string& path);  // In any case of letters.

// Opens a file, or REV:FILE, and prints its warnings.
goldendiff::Document OpenDocument(const std::string& path, const goldendiff::Options& options);

// These replace a file whole or not at all, also after Ctrl-C. "-" is standard output.
void WriteOutput(const std::string& path, std::string_view bytes);
void WriteWithFolders(const std::string& path, std::string_view bytes);  // Makes those it needs.
void SaveDocument(const goldendiff::Document& document, const std::string& path,
                  const goldendiff::Options& options);

// Refuses an output that would take the place of an input, or of a model or golden in one.
void CheckNotAnInput(const std::string& output, const std::vector<std::string>& inputs);

// For an output that may replace the input. Make it before reading, and ask before writing.
class InPlaceWatch {
 public:
  InPlaceWatch(std::string output, const std::string& input);
  // Refuses to lose what another program, such as Studio, has saved meanwhile.
  void CheckUnchanged() const;

 private:
  using Version = std::pair<std::filesystem::file_time_type, uintmax_t>;
  Version CurrentVersion() const;

  std::string output_;
  std::optional<Version> read_version_;
};

// --encoding and --compression, for a command that calls SaveDocument().
std::vector<Flag> EncodingFlags();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_FILES_H_
