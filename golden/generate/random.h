#ifndef GOLDENDIFF_GOLDEN_GENERATE_RANDOM_H_
#define GOLDENDIFF_GOLDEN_GENERATE_RANDOM_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

namespace gd::inline golden {

// SplitMix64. The standard library's distributions differ between platforms; these do not. C++
// leaves the order of a call's arguments and of most operands open, so draw once in a statement,
// or inside braces.
//
// Generators make their simplest value from a choice of 0, which lets CheckProperty() reduce a
// failing case by lowering its choices.
class Random {
 public:
  struct Choice {
    uint64_t value, bound;
  };

  explicit Random(uint64_t seed) : state_(seed) {}

  // Makes the given choices, and after those always 0.
  static Random Replaying(std::vector<Choice> choices) {
    Random random(0);
    random.replaying_ = true;
    random.script_ = std::move(choices);
    return random;
  }
  void RecordTo(std::vector<Choice>* choices) { record_ = choices; }

  uint64_t Bits() { return Below(0); }
  // A `bound` of 0 stands for 2^64.
  uint64_t Below(uint64_t bound) {
    uint64_t choice = replaying_ ? NextInScript() : NextInStream();
    if (bound != 0) choice %= bound;
    if (record_ != nullptr) record_->push_back({choice, bound});
    return choice;
  }
  int Between(int low, int high) {  // Both ends included.
    return low + static_cast<int>(Below(static_cast<uint64_t>(high - low) + 1));
  }
  bool Percent(unsigned chance) { return Below(100) + chance >= 100; }

  template <typename Items>
  const auto& Pick(const Items& items) {
    return items[Below(std::size(items))];
  }
  // Each item has a `weight`.
  template <typename Items>
  const auto& PickByWeight(const Items& items) {
    uint64_t total = 0;
    for (const auto& item : items) total += item.weight;
    auto item = std::begin(items);
    for (uint64_t rest = Below(total); rest >= item->weight; ++item) rest -= item->weight;
    return *item;
  }

 private:
  uint64_t NextInScript() { return state_ < script_.size() ? script_[state_++].value : 0; }
  uint64_t NextInStream() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint64_t state_;  // When replaying, the position in the script.
  bool replaying_ = false;
  std::vector<Choice> script_;
  std::vector<Choice>* record_ = nullptr;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_RANDOM_H_
