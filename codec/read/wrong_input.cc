#include "codec/read/wrong_input.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/binary/format.h"
#include "codec/model/warnings.h"
#include "codec/read/text_input.h"

namespace gd::inline codec {
namespace {

using namespace std::string_view_literals;

struct Sign {
  std::string_view start;  // In lower case.
  std::string_view meaning;
};

constexpr std::string_view kLfsPointer =
    "a Git LFS pointer, not the file that it stands for. Run `git lfs pull`";
constexpr std::string_view kJson =
    "JSON, such as a Rojo project or a server's error. Build a project with `rojo build` first";

constexpr auto kSigns = std::to_array<Sign>({
    {"version https://git-lfs.", kLfsPointer},
    {"version https://hawser.", kLfsPointer},
    {"\x1f\x8b", "compressed with gzip. Unpack it with `gunzip` first"},
    {"pk\x03\x04", "a zip archive. Unpack it first"},
    {kZstdMagic, "compressed with zstd. Unpack it with `unzstd` first"},
    {"\x89png", "a PNG image"},
    {"\xff\xd8\xff", "a JPEG image"},
    {"#goldendiff", "a golden, where a model or place is needed"},
    {"{", kJson},
    {"[", kJson},
});

absl::Status WrongInput(std::string_view what) {
  return absl::InvalidArgumentError(Concat("not a Roblox model or place: it is ", what, "."));
}

bool ContainsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

// The magic holds a byte above 127, a CRLF and an LF, so each conversion leaves its own trace.
absl::Status ExplainBinary(std::string_view bytes, absl::Status error) {
  if (bytes.starts_with(kBinaryMagic) || kBinaryMagic.starts_with(bytes)) return error;
  const std::string_view rest = bytes.substr(kBinaryPrefix.size());
  const bool high_bytes_kept = rest.starts_with("\x89\xff");
  const size_t end_of_file_mark = rest.substr(0, 12).find('\x1a');
  if (end_of_file_mark == std::string_view::npos) return error;
  return AtOffset(
      absl::DataLossError(Concat(
          "this binary file was spoiled by ",
          high_bytes_kept ? "line-ending conversion" : "being saved as text in another encoding",
          ", which cannot be undone. Restore it or save it again from Studio, and keep git from "
          "converting it with `*.rbxm binary` and `*.rbxl binary` in .gitattributes.")),
      kBinaryPrefix.size());
}

absl::Status ExplainOther(std::string_view bytes) {
  constexpr size_t kSampleSize = 4096;
  const std::string sample = absl::AsciiStrToLower(
      absl::StripLeadingAsciiWhitespace(ToAbsl(bytes.substr(0, kSampleSize))));
  if (sample.empty()) return WrongInput("only white space");
  for (const Sign& sign : kSigns) {
    if (sample.starts_with(sign.start)) return WrongInput(sign.meaning);
  }
  if (sample.find_first_not_of('\0') == std::string::npos) {
    return WrongInput(
        "filled with zeros, as after a crash or a download that stopped. Restore it from git");
  }
  if (sample.starts_with('<')) {
    return WrongInput(ContainsAny(sample, {"<!doctype html", "<html", "<head", "<body"})
                          ? "a web page (HTML). Download the raw file, not the page that shows it"
                          : "XML whose root is not <roblox>");
  }
  if (!ContainsAny(sample, {"\0"sv}) &&
      (sample.starts_with("--") || ContainsAny(sample, {"local ", "function", "return ", "print(",
                                                        "require(", "game:", "script."}))) {
    return WrongInput(
        "Lua source, it seems. To make a model of a script, use Save to File in Studio");
  }
  return WrongInput(Concat("a file that starts `", Excerpt(bytes.substr(0, 24)),
                           "`, where a model starts `<roblox`"));
}

}  // namespace

absl::Status ExplainFailure(std::string_view bytes, absl::Status error) {
  if (absl::IsResourceExhausted(error) || absl::IsCancelled(error)) return error;
  if (bytes.starts_with(kBinaryPrefix)) return ExplainBinary(bytes, std::move(error));
  GD_RETURN_IF_ERROR(CheckNoConflictMarkers(bytes));
  if (bytes.find("<roblox") != std::string_view::npos &&
      !ContainsAny(bytes.substr(0, 1024), {"<html", "\0"sv})) {
    return error;
  }
  if (kBinaryPrefix.starts_with(bytes)) {
    return absl::DataLossError(
        Concat("the file ends at byte ", bytes.size(),
               ". It may be cut short. Restore it from git, or save it again from Studio."));
  }
  return ExplainOther(bytes);
}

}  // namespace gd::inline codec
