#include "golden/view/hulls.h"

#include <cstdint>
#include <string_view>

namespace gd::inline golden {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kBoxBlob = "CSGPHS\0\0\0\0BLOCK"sv;
// In these versions, the next byte is the fidelity.
constexpr std::string_view kHullHeaders[] = {"CSGPHS\7\0\0\0"sv, "CSGPHS\10\0\0\0"sv};

struct HullKind {
  char byte;
  HullFidelity fidelity;
  std::string_view summary;
};
constexpr HullKind kHullKinds[] = {
    {1, HullFidelity::kHull, "(hulls) Hull"},
    {2, HullFidelity::kDefault, "(hulls) Default"},
    {3, HullFidelity::kPrecise, "(hulls) Precise"},
};

const HullKind* FindHullKind(Value value) {
  if (!value || value.type() != Type::kString) return nullptr;
  const std::string_view bytes = value.bytes();
  for (const HullKind& kind : kHullKinds) {
    if (bytes == kind.summary) return &kind;
    for (const std::string_view header : kHullHeaders) {
      if (bytes.starts_with(header) && bytes.substr(header.size()).starts_with(kind.byte)) {
        return &kind;
      }
    }
  }
  return nullptr;
}

}  // namespace

HullFidelity FidelityOfHulls(Value value) {
  if (const HullKind* kind = FindHullKind(value)) return kind->fidelity;
  const bool is_box = value && value.type() == Type::kString && value.bytes() == kBoxBlob;
  return is_box ? HullFidelity::kBox : HullFidelity::kUnknown;
}

Value HullSummary(Value blob) {
  const HullKind* kind = FindHullKind(blob);
  if (kind == nullptr || blob.bytes() == kind->summary) return blob;
  return {Type::kString, &kind->summary};
}

}  // namespace gd::inline golden
