#ifndef GOLDENDIFF_BAZEL_EMBEDDED_FILE_H_
#define GOLDENDIFF_BAZEL_EMBEDDED_FILE_H_

#include <span>
#include <string_view>

namespace gd {

// A file that `gd_embed` compiled into the program.
struct EmbeddedFile {
  std::string_view path;  // Relative to the package that embeds it.
  std::string_view content;
};

// Empty if no file has that path.
inline std::string_view EmbeddedContent(std::span<const EmbeddedFile> files,
                                        std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.content;
  }
  return {};
}

}  // namespace gd

#endif  // GOLDENDIFF_BAZEL_EMBEDDED_FILE_H_
