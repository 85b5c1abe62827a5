#include "golden/generate/property.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"

namespace gd::inline golden {
namespace {

using Choices = std::vector<Random::Choice>;

constexpr int kMaxReductionRuns = 5000;

bool IsSimpler(const Choices& a, const Choices& b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::ranges::lexicographical_compare(a, b, {}, &Random::Choice::value,
                                              &Random::Choice::value);
}

class Reducer {
 public:
  Reducer(absl::FunctionRef<std::string(Random&)> check, Choices choices, std::string message)
      : check_(check), best_(std::move(choices)), message_(std::move(message)) {}

  std::string Reduce() && {
    for (Choices before; runs_left_ > 0 && (before.empty() || IsSimpler(best_, before));) {
      if (best_.empty()) break;
      before = best_;
      DropRuns();
      LowerEach();
    }
    return std::move(message_);
  }

 private:
  bool Adopt(Choices candidate) {
    if (runs_left_ == 0) return false;
    --runs_left_;
    Choices made;
    Random random = Random::Replaying(std::move(candidate));
    random.RecordTo(&made);
    std::string message = check_(random);
    if (message.empty() || !IsSimpler(made, best_)) return false;
    best_ = std::move(made);
    message_ = std::move(message);
    return true;
  }

  void DropRuns() {
    for (size_t length = best_.size() / 2; length > 0; length -= length > 8 ? length / 2 : 1) {
      for (size_t start = 0; start + length <= best_.size();) {
        Choices candidate = best_;
        const auto first = candidate.begin() + static_cast<std::ptrdiff_t>(start);
        candidate.erase(first, first + static_cast<std::ptrdiff_t>(length));
        if (!Adopt(std::move(candidate))) start += length > 8 ? length : 1;
      }
    }
  }

  // Tries 0, and then searches by halves.
  void LowerEach() {
    for (size_t i = 0; i < best_.size(); ++i) {
      for (uint64_t low = 0; i < best_.size() && low < best_[i].value;) {
        Choices candidate = best_;
        const uint64_t value = low == 0 ? 0 : low + (best_[i].value - low) / 2;
        candidate[i].value = value;
        if (!Adopt(std::move(candidate))) low = value + 1;
      }
    }
  }

  absl::FunctionRef<std::string(Random&)> check_;
  Choices best_;
  std::string message_;
  int runs_left_ = kMaxReductionRuns;
};

}  // namespace

std::string CheckProperty(uint64_t case_count, absl::FunctionRef<std::string(Random&)> check) {
  for (uint64_t seed = 0; seed < case_count; ++seed) {
    Choices choices;
    Random random(seed);
    random.RecordTo(&choices);
    if (std::string message = check(random); !message.empty()) {
      return Concat("Seed ", seed, " fails. Reduced:\n",
                    Reducer(check, std::move(choices), std::move(message)).Reduce());
    }
  }
  return "";
}

}  // namespace gd::inline golden
