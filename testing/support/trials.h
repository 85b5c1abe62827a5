#ifndef GOLDENDIFF_TESTING_SUPPORT_TRIALS_H_
#define GOLDENDIFF_TESTING_SUPPORT_TRIALS_H_

#include <cstdint>
#include <cstdlib>
#include <string>

// Instrumented code is about thirty times slower, so its tests run only the share of their trials
// that GOLDENDIFF_TRIAL_PERCENT names.
namespace gd::inline harness {

inline uint64_t TrialPercent() {
  const char* percent = std::getenv("GOLDENDIFF_TRIAL_PERCENT");
  return percent != nullptr ? std::stoull(percent) : 100;
}

inline bool RunsEveryTrial() { return TrialPercent() >= 100; }

// That share of `count`, rounded up.
inline uint64_t Trials(uint64_t count) { return (count * TrialPercent() + 99) / 100; }

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_SUPPORT_TRIALS_H_
