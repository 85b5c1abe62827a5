#include "diff/report/entries/folding.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "codec/model/value.h"

namespace gd::inline diff {
namespace {

constexpr double kMaxLinePrice = 1e12;

// An item on its way up the tree, looking for others to fold with.
struct Climber {
  FoldItem item;
  double loss;  // If it were folded where it is now.
};

size_t TotalLineCount(std::span<const FoldItem> items) {
  size_t count = 0;
  for (const FoldItem& item : items) count += item.line_count;
  return count;
}

Climber FoldTogether(std::span<Climber> climbers, InstanceId area) {
  const FoldItem& first = climbers.front().item;
  FoldItem folded{{}, first.topic, first.tree, area, 0, 1, /*is_folded=*/true};
  for (const Climber& climber : climbers) {
    std::ranges::copy(climber.item.entries, std::back_inserter(folded.entries));
    folded.weight += climber.item.weight;
  }
  return {std::move(folded), 0};
}

// Goes through the tree from the leaves up, and makes each fold whose saved lines are worth more
// than it loses.
std::vector<FoldItem> FoldAtPrice(std::vector<FoldItem> items, double line_price) {
  std::vector<FoldItem> done;
  // By topic and area. Adding 1 to an id puts kNoInstance below the roots, so it comes last.
  std::map<std::pair<uint32_t, InstanceId>, std::vector<Climber>, std::greater<>> waiting;
  const auto gain_of = [&](const Climber& climber) {
    return line_price * static_cast<double>(climber.item.line_count) - climber.loss;
  };
  const auto climb_to = [&](InstanceId area, Climber climber) {
    if (climber.item.tree == nullptr || gain_of(climber) <= 0) {
      done.push_back(std::move(climber.item));
    } else {
      waiting[{climber.item.topic, area + 1}].push_back(std::move(climber));
    }
  };
  for (FoldItem& item : items) {
    const InstanceId area = item.area;
    const double loss = item.is_folded ? 0 : item.weight;
    climb_to(area, {std::move(item), loss});
  }
  while (!waiting.empty()) {
    auto here = waiting.extract(waiting.begin());
    const InstanceId area = here.key().second - 1;
    std::vector<Climber>& climbers = here.mapped();
    double gain = 0;
    for (const Climber& climber : climbers) gain += gain_of(climber);
    if (gain > line_price) climbers = {FoldTogether(climbers, area)};
    for (Climber& climber : climbers) {
      if (area == kNoInstance) {
        done.push_back(std::move(climber.item));
        continue;
      }
      climber.loss += climber.item.weight;
      const InstanceId parent = climber.item.tree->parent(area);
      climb_to(parent, std::move(climber));
    }
  }
  return done;
}

}  // namespace

std::vector<FoldItem> FoldToFit(std::vector<FoldItem> items, size_t line_budget) {
  // The price rises slowly near the end, so that no more is folded than must be.
  for (double line_price = 0.5; line_price < kMaxLinePrice;) {
    const size_t line_count = TotalLineCount(items);
    if (line_count <= line_budget) break;
    items = FoldAtPrice(std::move(items), line_price);
    line_price *= line_count > 10 * line_budget ? 2 : 1.1;
  }
  for (FoldItem& item : items) std::ranges::sort(item.entries);
  std::ranges::sort(items, {}, [](const FoldItem& item) { return item.entries.front(); });
  return items;
}

}  // namespace gd::inline diff
