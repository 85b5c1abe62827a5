#ifndef GOLDENDIFF_CODEC_BLOB_LOCALIZATION_H_
#define GOLDENDIFF_CODEC_BLOB_LOCALIZATION_H_

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// A LocalizationTable's `Contents`, which is JSON:
//
//   [{"key": "Greeting", "source": "Hello", "values": {"de": "Hallo"}}]
namespace gd::inline codec {

struct LocalizationEntry {
  // Such as "key", "source" and "context". An empty one is left out, since it means the same.
  std::map<std::string, std::string> members;
  std::map<std::string, std::string> translations;  // By locale.
};

// Roblox finds an entry by its key, or else by its source and context. This holds those three, of
// which the last two are empty if there is a key.
using LocalizationId = std::array<std::string, 3>;
using Localization = std::map<LocalizationId, LocalizationEntry>;

// Nothing if the JSON has another shape, or two entries have one id. No text is an empty table.
std::optional<Localization> DecodeLocalization(std::string_view text);
std::string EncodeLocalization(const Localization& table);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_LOCALIZATION_H_
