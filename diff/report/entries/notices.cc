#include "diff/report/entries/notices.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/value.h"
#include "diff/causes/arrivals.h"
#include "diff/causes/cause_search.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/path_list.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/view/locator.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxListedCount = 200;

std::string NoticeHeading(ArrivalKind kind, size_t count) {
  switch (kind) {
    case ArrivalKind::kRequire:
      return Counted(count, "new require") + " of a number";
    case ArrivalKind::kLoadstring:
      return Counted(count, "new use") + " of loadstring";
    case ArrivalKind::kGetfenv:
      return Counted(count, "new use") + " of getfenv or setfenv";
    case ArrivalKind::kSetting:
      return Counted(count, "security setting") + " changed";
    case ArrivalKind::kRemote:
      return Counted(count, "new remote");
    case ArrivalKind::kScript:
      return Counted(count, "new script");
    case ArrivalKind::kAsset:
      break;
  }
  return Counted(count, "new asset id");
}

std::string TimesText(uint32_t count) { return count == 1 ? "" : " ×" + Grouped(count); }

// Lists arrivals of one kind. Those that read the same are counted.
class NoticeList {
 public:
  NoticeList(Locator& locator, std::span<const Arrival> arrivals)
      : locator_(locator), arrivals_(arrivals), paths_(locator.view()) {
    for (uint32_t i = 0; i < arrivals.size(); ++i) {
      const Arrival& arrival = arrivals[i];
      tally_.Add({paths_.Of(arrival.id), arrival.line, arrival.text}, i);
    }
  }

  Phrase Text(bool verbose) {
    const size_t count = verbose ? tally_.size() : std::min(tally_.size(), kMaxListedCount);
    PathList list;
    for (uint32_t bin = 0; bin < count; ++bin) {
      const Arrival& arrival = ArrivalOf(bin);
      if (!verbose && arrival.text.empty()) {
        list.Add(PathNames(locator_.view().document(), arrival.id),
                 TimesText(tally_.bins()[bin].count));
      }
    }
    Phrase phrase = list.Text();
    for (uint32_t bin = 0; bin < count; ++bin) {
      if (!verbose && ArrivalOf(bin).text.empty()) continue;
      if (!phrase.empty()) phrase.Add(", ", PieceRole::kListBreak);
      phrase.Add(OneText(bin));
    }
    if (count < tally_.size()) {
      phrase.Add(", ", PieceRole::kListBreak)
          .Add(Concat("and ", Grouped(tally_.size() - count), " more, which --verbose lists"),
               PieceRole::kRemark);
    }
    return phrase;
  }

 private:
  const Arrival& ArrivalOf(uint32_t bin) const { return arrivals_[tally_.bins()[bin].first]; }

  std::string OneText(uint32_t bin) const {
    const Arrival& arrival = ArrivalOf(bin);
    if (arrival.kind == ArrivalKind::kAsset) return arrival.text;
    return Concat(Printable(arrival.text), arrival.text.empty() ? "" : " in ",
                  locator_.Path(arrival.id),
                  arrival.line == 0 ? "" : Concat(" line ", arrival.line),
                  TimesText(tally_.bins()[bin].count));
  }

  Locator& locator_;
  std::span<const Arrival> arrivals_;
  PathHashes paths_;
  Tally<std::tuple<size_t, uint32_t, std::string_view>> tally_;
};

}  // namespace

std::vector<ReportEntry> NoticesOf(const Diff& diff, bool verbose) {
  const std::vector<Arrival> arrivals = FindArrivals(diff);
  Locator locator(*diff.new_view);
  std::vector<ReportEntry> notices;
  for (auto first = arrivals.begin(); first != arrivals.end();) {
    const std::span<const Arrival> alike(
        first, std::ranges::upper_bound(arrivals, first->kind, {}, &Arrival::kind));
    notices.push_back({.kind = ReportEntry::Kind::kNotice,
                       .subject = Phrase(NoticeHeading(first->kind, alike.size())),
                       .action = NoticeList(locator, alike).Text(verbose),
                       .focus = first->id});
    first += std::ssize(alike);
  }
  return notices;
}

}  // namespace gd::inline diff
