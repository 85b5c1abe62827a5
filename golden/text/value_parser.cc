#include "golden/text/value_parser.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/types.h"
#include "fast_float/fast_float.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/text/layouts.h"
#include "golden/text/lines.h"

namespace gd::inline golden {
namespace {

// The first error sticks and drops the rest of the input, so the steps need no checks between them.
class Parser {
 public:
  Parser(std::string_view text, ValueContext context, CellStorage& storage, Arena& arena)
      : rest_(text), context_(context), storage_(storage), arena_(arena) {}

  absl::StatusOr<Value> Parse() {
    const Value value = AnyValue();
    if (!rest_.empty()) Expected("the end of the line");
    if (!error_.ok()) return error_;
    return value;
  }

 private:
  void Fail(absl::Status error) {
    error_.Update(std::move(error));
    rest_ = "";
  }

  void Expected(std::string_view what) {
    Fail(absl::DataLossError(Concat("expected ", what, " at ",
                                    rest_.empty() ? "the end of the line" : Backticked(rest_))));
  }

  void Advance(size_t size) { rest_ = TrimStart(rest_.substr(size)); }

  bool Accept(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    Advance(token.size());
    return true;
  }

  void Expect(std::string_view token) {
    if (!Accept(token)) Expected(Concat("`", token, "`"));
  }

  // Calls `read_item` for each item of a list, up to and with `closer`.
  template <typename ItemReader>
  void Items(std::string_view closer, ItemReader read_item) {
    if (Accept(closer)) return;
    do {
      read_item();
    } while (Accept(","));
    Expect(closer);
  }

  template <typename Cell>
  Value Store(Type type, const Cell& cell) {
    return {type, std::construct_at(reinterpret_cast<Cell*>(storage_.bytes.data()), cell)};
  }

  template <typename T>
  T Number() {
    T number{};
    const auto [end, error] = [&] {
      if constexpr (std::is_floating_point_v<T>) {
        return fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
      } else {
        return std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
      }
    }();
    if (error == std::errc()) {
      Advance(static_cast<size_t>(end - rest_.data()));
    } else {
      Expected(std::is_floating_point_v<T> ? "a number" : "a whole number in range");
    }
    return number;
  }

  // The floats up to `closer`, of which there must be one of `counts`. Those not given keep their
  // values.
  size_t Floats(std::string_view closer, std::span<float> numbers,
                std::initializer_list<size_t> counts) {
    size_t count = 0;
    Items(closer, [&] {
      const auto number = Number<float>();
      if (count < numbers.size()) numbers[count] = number;
      ++count;
    });
    if (std::ranges::find(counts, count) == counts.end()) {
      Fail(
          absl::DataLossError(Concat("expected ", *counts.begin(), " numbers, but found ", count)));
    }
    return count;
  }

  std::string_view Keep(const absl::StatusOr<std::string_view>& bytes) {
    if (!bytes.ok()) {
      Fail(absl::DataLossError(bytes.status().message()));
      return {};
    }
    Advance(0);
    return bytes->data() == buffer_.data() ? arena_.Copy(*bytes) : *bytes;
  }

  std::string_view String() { return Keep(ConsumeQuoted(rest_, buffer_)); }
  std::string_view Step() { return Keep(ConsumePathStep(rest_, /*is_first=*/false, buffer_)); }

  // One of `names`, as its index.
  std::optional<uint8_t> Word(std::span<const std::string_view> names) {
    for (size_t i = 0; i < names.size(); ++i) {
      if (Accept(names[i])) return static_cast<uint8_t>(i);
    }
    return std::nullopt;
  }

  // A string of 32 hex digits, as its two halves.
  std::array<uint64_t, 2> Hex128() {
    const std::string_view digits = String();
    std::array<uint64_t, 2> halves{};
    if (digits.size() != 32 || !std::ranges::all_of(digits, absl::ascii_isxdigit)) {
      Fail(absl::DataLossError(Concat("expected 32 hex digits, but found ", Backticked(digits))));
      return halves;
    }
    for (size_t i = 0; i < halves.size(); ++i) {
      const std::string_view half = digits.substr(i * 16, 16);
      std::from_chars(half.data(), half.data() + half.size(), halves[i], 16);
    }
    return halves;
  }

  Value AnyValue() {
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return Store(Type::kString, String());
    if (!rest_.empty() && absl::ascii_isupper(rest_[0])) return NamedValue();
    if (Accept("true")) return Store(Type::kBool, true);
    if (Accept("false")) return Store(Type::kBool, false);
    if (Accept("nil")) return Store(Type::kRef, kNoInstance);
    if (Accept("{")) {
      std::vector<std::string_view> tags;
      Items("}", [&] { tags.push_back(String()); });
      return Store(Type::kString, EncodeTags(tags, arena_));
    }
    if (context_.is_float) return Store(Type::kFloat, Number<float>());
    int64_t integer = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), integer);
    if (error != std::errc() || end != rest_.data() + rest_.size()) {
      return Store(Type::kDouble, Number<double>());
    }
    rest_ = "";
    return Store(Type::kInt64, integer);
  }

  Value NamedValue() {
    if (rest_.starts_with("Enum.") || rest_.starts_with("Enum[")) return NamedEnum();
    const std::string_view name = rest_.substr(0, rest_.find_first_of("( "));
    const std::string_view whole = rest_;
    Advance(name.size());
    if (Accept("(")) {
      if (name == "CFrame") return Frame();
      for (const TypeInfo& info : kTypes) {
        if (name == info.spelling && !name.empty()) return Numbers(info);
      }
      if (name == "PhysicalProperties") return Physics();
      if (name == "NumberSequence") return NumberKeypoints();
      if (name == "ColorSequence") return ColorKeypoints();
      if (name == "Font") return FontFace();
      if (name == "Blob") return Blob();
      if (name == "UniqueId") return Id();
      if (name == "Faces") return Store(Type::kFaces, Bits(kFaceNames));
      if (name == "Axes") return Store(Type::kAxes, Bits(kAxisNames));
      if (name == "QuaternionCFrame") return QuaternionFrame();
      if (name == "UnknownXml") return Markup();
    }
    rest_ = whole;
    Expected("a value");
    return {};
  }

  Value NamedEnum() {
    Expect("Enum");
    const std::string_view enum_name = Step();
    const bool has_item = StartsWithPathStep(rest_);
    const std::string_view item = has_item ? Step() : std::string_view();
    std::optional<uint32_t> value;
    if (has_item && rest_.empty()) {
      value = EnumItemValue(enum_name, item);
    } else {
      Expect("(");
      value = Number<uint32_t>();
      Expect(")");
    }
    if (!value) {
      Fail(absl::DataLossError(
          Concat("the enum ", Backticked(enum_name), " has no item ", Backticked(item),
                 ". Check the spelling, or install a later goldendiff that knows it.")));
      return {};
    }
    return context_.is_attribute ? Store(Type::kEnumItem, EnumItem{enum_name, *value})
                                 : Store(Type::kEnum, *value);
  }

  Value Numbers(const TypeInfo& info) {
    VisitLayout(info.fields, [&]<typename Member>(Member number, size_t offset) {
      if (offset > 0) Expect(",");
      if constexpr (std::is_arithmetic_v<Member>) number = Number<Member>();
      std::memcpy(&storage_.bytes[offset], &number, sizeof(number));
    });
    Expect(")");
    return {info.type, storage_.bytes.data()};
  }

  Value Frame() {
    std::array<float, 12> n{};
    const size_t count = Floats(")", n, {12, 3, 4});
    CFrame frame{.position = {n[0], n[1], n[2]}};
    if (count == 12) std::copy(n.begin() + 3, n.end(), frame.rotation.begin());
    if (count == 4 && n[3] >= 1 && n[3] <= 255) {
      frame.undefined_rotation_id = static_cast<uint32_t>(n[3]);
    }
    if (count == 4 && (n[3] == 0 || static_cast<float>(frame.undefined_rotation_id) != n[3])) {
      Fail(absl::DataLossError("a CFrame's fourth and last number is an id from 1 to 255"));
    }
    return Store(Type::kCFrame, frame);
  }

  Value QuaternionFrame() {
    std::array<float, 7> n{};
    Floats(")", n, {7});
    return Store(Type::kQuaternionCFrame,
                 QuaternionCFrame{{.position = {n[0], n[1], n[2]}}, {n[3], n[4], n[5], n[6]}, 1});
  }

  Value Physics() {
    std::array<float, 6> n{0, 0, 0, 0, 0, 1};
    const uint32_t flags = Floats(")", n, {5, 6, 0}) > 0 ? PhysicalProperties::kCustom : 0;
    return Store(Type::kPhysicalProperties,
                 PhysicalProperties{flags, n[0], n[1], n[2], n[3], n[4], n[5]});
  }

  Value NumberKeypoints() {
    std::vector<NumberKeypoint> keypoints;
    Items(")", [&] {
      std::array<float, 3> n{};
      Expect("{");
      Floats("}", n, {3});
      keypoints.push_back({n[0], n[1], n[2]});
    });
    return CopyDeep(arena_, Store(Type::kNumberSequence, NumberSequence(keypoints)));
  }

  Value ColorKeypoints() {
    std::vector<ColorKeypoint> keypoints;
    Items(")", [&] {
      std::array<float, 5> n{};
      Expect("{");
      Floats("}", n, {4, 5});
      keypoints.push_back({n[0], {n[1], n[2], n[3]}, n[4]});
    });
    return CopyDeep(arena_, Store(Type::kColorSequence, ColorSequence(keypoints)));
  }

  Value FontFace() {
    Font font{.family = String()};
    Expect(",");
    font.weight = Number<uint16_t>();
    Expect(",");
    const std::optional<uint8_t> style = Word(kFontStyleNames);
    font.style = style ? *style : Number<uint8_t>();
    if (Accept(",")) font.cached_face_id = String();
    Expect(")");
    return Store(Type::kFont, font);
  }

  Value Blob() {
    const auto size = Number<uint64_t>();
    Expect(",");
    const auto [high, low] = Hex128();
    Expect(")");
    return Store(Type::kDigest, Digest{size, low, high});
  }

  Value Id() {
    const auto [high, low] = Hex128();
    Expect(")");
    return Store(Type::kUniqueId,
                 UniqueId{high, static_cast<uint32_t>(low >> 32), static_cast<uint32_t>(low)});
  }

  uint8_t Bits(std::span<const std::string_view> names) {
    uint32_t bits = 0;
    Items(")", [&] {
      const std::optional<uint8_t> bit = Word(names);
      bits |= bit ? 1U << *bit : Number<uint8_t>();
    });
    return static_cast<uint8_t>(bits);
  }

  Value Markup() {
    UnknownXml value{.tag = String()};
    Expect(",");
    value.markup = String();
    Expect(")");
    return Store(Type::kUnknownXml, value);
  }

  std::string_view rest_;  // Never starts with a blank.
  ValueContext context_;
  CellStorage& storage_;
  Arena& arena_;
  std::string buffer_;
  absl::Status error_;
};

}  // namespace

absl::StatusOr<Value> ParseValue(std::string_view text, ValueContext context, CellStorage& storage,
                                 Arena& arena) {
  return Parser(text, context, storage, arena).Parse();
}

}  // namespace gd::inline golden
