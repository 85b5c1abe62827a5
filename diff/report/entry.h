#ifndef GOLDENDIFF_DIFF_REPORT_ENTRY_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRY_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a report for people says, before a format gives it a look. All text is printable UTF-8 with
// no line break, but a format must still escape its own markup.
namespace gd {

enum class PieceRole : uint8_t {
  kPlain,
  kPath,
  kListBreak,  // Between the paths of a subject, where a long line may wrap.
  kRemark,     // Less important than what is around it.
  kOldValue,
  kNewValue,
  kChangedWord,
  kChangedSpace,  // Drawn with visible signs.
};

struct Piece {
  PieceRole role;
  std::string text;
};

class Phrase {
 public:
  Phrase() = default;
  explicit Phrase(std::string text) { Add(std::move(text)); }

  Phrase& Add(std::string text, PieceRole role = PieceRole::kPlain) {
    if (!text.empty()) pieces_.push_back({role, std::move(text)});
    return *this;
  }
  Phrase& Add(const Phrase& other) {
    pieces_.insert(pieces_.end(), other.pieces_.begin(), other.pieces_.end());
    return *this;
  }
  // Adds the separator unless nothing precedes it.
  Phrase& Then(std::string_view separator) { return empty() ? *this : Add(std::string(separator)); }

  bool empty() const { return pieces_.empty(); }
  const std::vector<Piece>& pieces() const { return pieces_; }

 private:
  std::vector<Piece> pieces_;
};

struct EntryLine {
  enum class Kind : uint8_t {
    kProperty,
    kNote,  // Says more about the line above it.
    kHunkHeader,
    kContext,
    kRemoved,
    kAdded,
  };

  Kind kind;
  Phrase phrase;
  uint32_t old_number = 0, new_number = 0;  // Of a line of text, from 1. 0 if it has none there.
};

struct ReportEntry {
  enum class Kind : uint8_t { kAdded, kRemoved, kMoved, kChanged };

  Kind kind = Kind::kChanged;
  Phrase subject;  // "Part Car.Body", "40 × Part in Car"
  Phrase action;   // "moved to Garage.Body". May be empty.
  std::vector<EntryLine> lines;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRY_H_
