#include "diff/report/entries/value_phrases.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/change_facts.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/interner.h"
#include "diff/sequence/myers.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/spelling.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxValueSize = 160;
constexpr size_t kMaxElementCount = 20;

std::string NumberText(float number) {
  std::string text;
  AppendNumber(text, number);
  return text;
}

std::string ExactValue(Locator& locator, const Property& property) {
  if (!property.value) return "nil";
  std::string text;
  AppendValue(text, property,
              [&](std::string& to, InstanceId id) { locator.AppendTarget(to, id); });
  if (text.starts_with("-> ")) text.erase(0, 3);  // An arrow already stands between the sides.
  return WithVisibleSpaces(text);
}

std::optional<uint64_t> BlobSize(const Property& property) {
  if (Holds(property.value, Type::kDigest)) return property.value.as<Digest>().size;
  if (Holds(property.value, Type::kString) && property.name != "Tags" &&
      IsBlob(property.name, property.value.bytes())) {
    return property.value.bytes().size();
  }
  return std::nullopt;
}

// Colours are picked as bytes, and saved as those bytes over 255.
std::optional<std::string> RgbText(const Color3& color) {
  Triple bytes{color.r * 255.0, color.g * 255.0, color.b * 255.0};
  for (double& byte : bytes) {
    if (!(std::abs(byte - std::round(byte)) < 1e-3)) return std::nullopt;
    byte = std::round(byte);
  }
  return "Color3.fromRGB" + Rounded(bytes);
}

// Studio shows three decimals. Further ones are mostly what turning and dragging left behind.
std::string PositionText(const CFrame& frame, bool is_exact) {
  constexpr double kFurthestRounded = 1e7;
  if (!is_exact && Length(PositionOf(frame)) < kFurthestRounded) return Rounded(PositionOf(frame));
  const auto [x, y, z] = frame.position;
  return Concat("(", NumberText(x), ", ", NumberText(y), ", ", NumberText(z), ")");
}

std::optional<std::string> AnglesText(const CFrame& frame) {
  const std::optional<Matrix> rotation = RotationOf(frame);
  if (!rotation) return std::nullopt;
  Triple angles = OrientationOf(*rotation);
  for (double& angle : angles) {
    angle = std::round(angle * 1000) / 1000;
    if (angle == -180) angle = 180;
  }
  return Rounded(angles);
}

std::optional<Phrase> FramePhrase(const CFrame& old_frame, const CFrame& new_frame, bool verbose) {
  Phrase phrase;
  if (PositionText(old_frame, true) != PositionText(new_frame, true)) {
    const bool is_exact =
        verbose || PositionText(old_frame, false) == PositionText(new_frame, false);
    phrase.Add("position ")
        .Add(Arrow(PositionText(old_frame, is_exact), PositionText(new_frame, is_exact)));
  }
  if (old_frame.rotation != new_frame.rotation ||
      old_frame.undefined_rotation_id != new_frame.undefined_rotation_id) {
    const std::optional<std::string> old_angles = AnglesText(old_frame);
    const std::optional<std::string> new_angles = AnglesText(new_frame);
    const bool is_rounding =
        Motion{.from = PositionOf(old_frame), .to = PositionOf(new_frame)}.Explains(old_frame,
                                                                                    new_frame);
    if (!is_rounding && (!old_angles || !new_angles)) return std::nullopt;
    if (!is_rounding && old_angles != new_angles) {
      phrase.Then(", ").Add("angles ").Add(Arrow(*old_angles, *new_angles));
    } else if (!phrase.empty()) {
      phrase.Add(", angles by rounding", PieceRole::kRemark);
    }
  }
  return phrase.empty() ? std::nullopt : std::optional(phrase);
}

// Collects the changed elements of a list.
class ElementList {
 public:
  explicit ElementList(bool verbose) : verbose_(verbose) {}

  void Add(const Phrase& element) {
    if (verbose_ || ++count_ <= kMaxElementCount) phrase_.Then(", ").Add(element);
  }
  void AddRemoved(std::string text) {
    Add(Phrase("removed ").Add(std::move(text), PieceRole::kOldValue));
  }
  void AddAdded(std::string text) {
    Add(Phrase("added ").Add(std::move(text), PieceRole::kNewValue));
  }

  std::optional<Phrase> Finish() {
    if (count_ > kMaxElementCount) {
      phrase_.Add(Concat(" and ", Grouped(count_ - kMaxElementCount), " more"), PieceRole::kRemark);
    }
    return phrase_.empty() ? std::nullopt : std::optional(phrase_);
  }

 private:
  bool verbose_;
  size_t count_ = 0;
  Phrase phrase_;
};

std::optional<Phrase> TagsPhrase(const TagChanges& tags, bool verbose) {
  ElementList list(verbose);
  for (const std::string& tag : tags.added) list.AddAdded(Quoted(tag));
  for (const std::string& tag : tags.removed) list.AddRemoved(Quoted(tag));
  return list.Finish();
}

std::string KeypointValue(const NumberKeypoint& keypoint) { return NumberText(keypoint.value); }
std::string KeypointValue(const ColorKeypoint& keypoint) {
  const auto [r, g, b] = keypoint.color;
  return RgbText(keypoint.color)
      .value_or(
          Concat("Color3.new(", NumberText(r), ", ", NumberText(g), ", ", NumberText(b), ")"));
}

template <typename Keypoint>
std::optional<Phrase> KeypointsPhrase(const Change& change, bool verbose) {
  const auto old_points = change.old_value.as<std::span<const Keypoint>>();
  const auto new_points = change.new_value.as<std::span<const Keypoint>>();
  Interner interner(old_points.size());
  const auto tokens_of = [&](std::span<const Keypoint> points) {
    std::vector<Token> tokens;
    for (const Keypoint& point : points) {
      tokens.push_back(interner.Intern({reinterpret_cast<const char*>(&point), sizeof(point)}));
    }
    return tokens;
  };
  const auto text_of = [](const Keypoint& point) {
    return Concat(KeypointValue(point),
                  point.envelope == 0 ? "" : " ± " + NumberText(point.envelope), " at ",
                  NumberText(point.time));
  };
  const std::vector<Token> old_tokens = tokens_of(old_points);
  ElementList list(verbose);
  for (const Edit& edit :
       ShortestEditScript(old_tokens, tokens_of(new_points)).value_or(EditScript())) {
    uint32_t x = edit.old_begin, y = edit.new_begin;
    for (; x < edit.old_end && y < edit.new_end; ++x, ++y) {
      if (text_of(old_points[x]) == text_of(new_points[y])) return std::nullopt;
      list.Add(Phrase(Concat("keypoint ", y + 1, " "))
                   .Add(Arrow(Concat("(", text_of(old_points[x]), ")"),
                              Concat("(", text_of(new_points[y]), ")"))));
    }
    for (; x < edit.old_end; ++x)
      list.AddRemoved(Concat("keypoint (", text_of(old_points[x]), ")"));
    for (; y < edit.new_end; ++y) list.AddAdded(Concat("keypoint (", text_of(new_points[y]), ")"));
  }
  return list.Finish();
}

// For values with parts, of which few may have changed.
std::optional<Phrase> ChangedPartsPhrase(const Change& change, bool verbose) {
  const Value old_value = change.old_value, new_value = change.new_value;
  if (const auto tags = TagChangesOf(change)) return TagsPhrase(*tags, verbose);
  const std::optional<uint64_t> old_size = BlobSize(OldProperty(change));
  if (old_size && old_size == BlobSize(NewProperty(change))) {
    return Phrase(Concat("other data of the same size, ", Counted(*old_size, "byte")));
  }
  if (!old_value || !Holds(new_value, old_value.type())) return std::nullopt;
  switch (old_value.type()) {
    case Type::kCFrame:
      return FramePhrase(old_value.as<CFrame>(), new_value.as<CFrame>(), verbose);
    case Type::kNumberSequence:
      return KeypointsPhrase<NumberKeypoint>(change, verbose);
    case Type::kColorSequence:
      return KeypointsPhrase<ColorKeypoint>(change, verbose);
    default:
      return std::nullopt;
  }
}

}  // namespace

Phrase Arrow(std::string old_text, std::string new_text) {
  return Phrase()
      .Add(std::move(old_text), PieceRole::kOldValue)
      .Add(" -> ")
      .Add(std::move(new_text), PieceRole::kNewValue);
}

std::string FriendlyValue(Locator& locator, const Property& property, bool verbose) {
  const Value value = property.value;
  if (const std::optional<uint64_t> size = BlobSize(property)) return Counted(*size, "byte");
  if (property.name == kClassNameProperty && Holds(value, Type::kString)) {
    return NameText(value.bytes());
  }
  if (Holds(value, Type::kColor3)) {
    if (std::optional<std::string> text = RgbText(value.as<Color3>())) return *std::move(text);
  } else if (Holds(value, Type::kBrickColor)) {
    if (const auto color = FindBrickColor(value.as<uint32_t>())) {
      return Concat("BrickColor(", Quoted(color->name), ")");
    }
  } else if (Holds(value, Type::kCFrame)) {
    if (const std::optional<std::string> angles = AnglesText(value.as<CFrame>())) {
      return Concat("position ", PositionText(value.as<CFrame>(), verbose),
                    angles == "(0, 0, 0)" ? "" : ", angles " + *angles);
    }
  }
  std::string text = ExactValue(locator, property);
  if (verbose || text.size() <= 2 * kMaxValueSize || value.type() == Type::kRef) return text;
  // The start of a string that is mostly escapes says less than its size.
  if (IsString(value.type()) && text.size() > 2 * value.bytes().size()) {
    return Counted(value.bytes().size(), "byte");
  }
  size_t end = kMaxValueSize;
  while ((text[end] & 0xC0) == 0x80) --end;
  return Concat(text.substr(0, end), "… and ", Counted(text.size() - end, "more byte"));
}

Phrase SetPhrase(Locator& old_locator, Locator& new_locator, const Change& change, bool verbose) {
  if (std::optional<Phrase> phrase = ChangedPartsPhrase(change, verbose)) return *std::move(phrase);
  std::string old_text = FriendlyValue(old_locator, OldProperty(change), verbose);
  std::string new_text = FriendlyValue(new_locator, NewProperty(change), verbose);
  if (old_text == new_text) {
    old_text = ExactValue(old_locator, OldProperty(change));
    new_text = ExactValue(new_locator, NewProperty(change));
  }
  if (old_text != new_text) return Arrow(std::move(old_text), std::move(new_text));
  const auto kind_of = [](Value value) { return value ? TypeName(value.type()) : "absent"; };
  const std::string_view old_kind = kind_of(change.old_value), new_kind = kind_of(change.new_value);
  if (old_kind != new_kind) {
    return Arrow(Concat(old_text, " (", old_kind, ")"), Concat(new_text, " (", new_kind, ")"));
  }
  return Arrow(std::move(old_text), std::move(new_text))
      .Add(Holds(change.new_value, Type::kRef) ? " (another instance)" : " (saved differently)",
           PieceRole::kRemark);
}

}  // namespace gd::inline diff
