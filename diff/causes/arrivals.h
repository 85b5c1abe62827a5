#ifndef GOLDENDIFF_DIFF_CAUSES_ARRIVALS_H_
#define GOLDENDIFF_DIFF_CAUSES_ARRIVALS_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "codec/model/value.h"
#include "diff/script/diff.h"

// What came into a file that a reviewer should know of, since a free model can hide a backdoor
// anywhere in its tree. These are facts and not verdicts: most scripts and remotes are harmless.
//
//   for (const Arrival& arrival : FindArrivals(diff)) {
//     if (arrival.kind == ArrivalKind::kRequire) Print(arrival.text);  // "require(1234)"
//   }
namespace gd::inline diff {

enum class ArrivalKind : uint8_t {
  kRequire,  // Of a number, which loads a module from Roblox's servers.
  kLoadstring,
  kGetfenv,  // Or `setfenv`.
  kSetting,  // One that decides what scripts may do, such as HttpEnabled.
  kRemote,   // An instance, or code that makes one.
  kScript,
  kAsset,  // An id that the old file has nowhere.
};

// By ArrivalKind, as JSON and --fail-on spell them.
inline constexpr std::array<std::string_view, 7> kArrivalKindNames = {
    "require", "loadstring", "getfenv", "setting", "remote", "script", "asset"};

struct Arrival {
  ArrivalKind kind;
  InstanceId id;      // In the new file. For an asset, the first instance that uses it.
  uint32_t line = 0;  // In a script, from 1.
  std::string text;   // The code, the asset's id, or the setting with its value. Any bytes.
};

// By kind, then in the order of the file.
std::vector<Arrival> FindArrivals(const Diff& diff);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_ARRIVALS_H_
