#ifndef GOLDENDIFF_GOLDEN_GENERATE_GENERATOR_H_
#define GOLDENDIFF_GOLDEN_GENERATE_GENERATOR_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "golden/generate/random.h"

namespace gd::inline golden {

// Any function from choices to a value is a generator. It makes nothing until it is called.
template <typename T>
using Generator = std::function<T(Random&)>;

inline Generator<int> Integers(int low, int high) {
  return [=](Random& random) { return random.Between(low, high); };
}

template <typename T>
Generator<T> ElementsOf(std::vector<T> items) {
  return
      [items = std::move(items)](Random& random) -> T { return items[random.Below(items.size())]; };
}

template <typename T, typename Function>
Generator<std::invoke_result_t<Function, T>> Map(const Generator<T>& source, Function function) {
  return [=](Random& random) { return function(source(random)); };
}

// Gives nothing if `attempts` values in a row fail the predicate.
template <typename T, typename Predicate>
Generator<std::optional<T>> Filter(const Generator<T>& source, Predicate predicate,
                                   int attempts = 100) {
  return [=](Random& random) -> std::optional<T> {
    for (int attempt = 0; attempt < attempts; ++attempt) {
      if (T value = source(random); predicate(value)) return value;
    }
    return std::nullopt;
  };
}

template <typename T>
Generator<std::vector<T>> ArraysOf(const Generator<T>& element, size_t max_size) {
  return [=](Random& random) {
    // A choice before each element, not one size, so that dropping choices drops an element.
    std::vector<T> array;
    while (array.size() < max_size && random.Below(max_size / 2 + 2) != 0) {
      array.push_back(element(random));
    }
    return array;
  };
}

// One value from each. With EveryCase, all their combinations.
template <typename... T>
Generator<std::tuple<T...>> TuplesOf(const Generator<T>&... axes) {
  return [=](Random& random) { return std::tuple<T...>{axes(random)...}; };
}

// Every value of a generator that has few choices, one at a time.
template <typename T>
class EveryCase {
 public:
  explicit EveryCase(Generator<T> generator) : generator_(std::move(generator)) {}

  std::optional<T> Next() {
    if (done_) return std::nullopt;
    Random random = Random::Replaying(std::exchange(choices_, {}));
    random.RecordTo(&choices_);
    T value = generator_(random);
    // Count up, as an odometer does.
    while (!choices_.empty() && ++choices_.back().value == choices_.back().bound) {
      choices_.pop_back();
    }
    done_ = choices_.empty();
    return value;
  }

 private:
  Generator<T> generator_;
  std::vector<Random::Choice> choices_;
  bool done_ = false;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_GENERATOR_H_
