#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_ENTRY_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_ENTRY_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/value.h"

// What a report for people says, before a format gives it a look. All text is printable UTF-8 with
// no line break, but a format must still escape its own markup. As text, an entry reads:
//
//   > Part Car.Body  renamed to Hood     (its kind, subject and action)
//       Anchored: false -> true          (its lines)
namespace gd::inline diff {

enum class PieceRole : uint8_t {
  kPlain,
  kPath,
  kListBreak,  // Between the items of a list, where a long line may wrap.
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
  std::string Text() const;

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

// The hunks of one text.
struct HunkSection {
  Phrase subject;  // "Script Car.Drive"
  Phrase heading;  // "Source: 1 line added"
  std::vector<EntryLine> lines;
};

struct ReportEntry {
  enum class Kind : uint8_t { kAdded, kRemoved, kMoved, kChanged, kNotice };

  Kind kind = Kind::kChanged;
  Phrase subject;  // "Part Car.Body", "40 × Part in Car"
  Phrase action;   // "moved to Garage.Body". May be empty.
  std::vector<EntryLine> lines;
  std::vector<HunkSection> sections;
  bool titles_sections = false;    // Whether the entry leaves open whose hunks each section has.
  bool is_folded = false;          // Whether it leaves out details to keep the report short.
  InstanceId focus = kNoInstance;  // A new instance to lead to, if not that of the first change.
  std::vector<uint32_t> changes;   // Indexes into Diff::changes. A notice has none.
};

// The subject of a change to the file itself, such as to a chunk that we do not know.
inline constexpr std::string_view kFileSubject = "(file)";

// How an entry is laid out as text.
std::string_view SignOf(ReportEntry::Kind kind);
bool WrapsSubject(const ReportEntry& entry);      // At each PieceRole::kListBreak.
bool InlinesFirstLine(const ReportEntry& entry);  // In place of an action.
size_t LineCountOf(const ReportEntry& entry);     // Without its sections.
Phrase OneLineOf(const ReportEntry& entry);       // Without its sections and notes.

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_ENTRY_H_
