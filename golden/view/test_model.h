#ifndef GOLDENDIFF_GOLDEN_VIEW_TEST_MODEL_H_
#define GOLDENDIFF_GOLDEN_VIEW_TEST_MODEL_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/builder.h"
#include "golden/path/path.h"
#include "golden/view/comparer.h"
#include "golden/view/view.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

// Small models for the view's tests. Changes("Part", {}, {Set("Locked", kBool, true)}) is "Locked".
namespace gd::inline golden {

inline const ViewOptions kRaw{.raw = true};

inline Arena& TestArena() {
  static Arena arena;
  return arena;
}

template <typename Cell>
NamedValue Set(std::string_view name, Type type, const Cell& cell) {
  return {name, CopyDeep(TestArena(), {type, &cell})};
}

inline NamedValue SetText(std::string_view name, std::string_view text) {
  return Set(name, Type::kString, text);
}

inline NamedValue SetAttributes(std::vector<NamedValue> entries) {
  return SetText(kAttributesProperty, EncodeAttributes({std::move(entries)}, TestArena()));
}

// Instances stand in pre-order, and `depth` is 0 for a root.
struct TestInstance {
  uint32_t depth;
  std::string_view class_name, name;
  std::vector<NamedValue> properties;
};
using TestModel = std::vector<TestInstance>;

inline TestModel One(std::string_view class_name, std::vector<NamedValue> properties = {}) {
  return {{0, class_name, "It", std::move(properties)}};
}

inline std::shared_ptr<const Document> Build(const TestModel& model,
                                             Encoding encoding = Encoding::kNone) {
  DocumentBuilder builder;
  builder.document().encoding = encoding;
  std::vector<InstanceId> ancestors{kNoInstance};
  for (auto [depth, class_name, name, properties] : model) {
    ancestors.resize(depth + 1);
    properties.push_back(SetText("Name", name));
    ancestors.push_back(builder.Add(ancestors.back(), class_name, properties));
  }
  return std::make_shared<Document>(std::move(builder).Finish());
}

inline std::shared_ptr<const View> ViewOf(const TestModel& model, const ViewOptions& options = {}) {
  return Must(View::Create(Build(model), options));
}

inline std::vector<std::string> ShownPaths(const TestModel& model,
                                           const ViewOptions& options = {}) {
  const auto view = ViewOf(model, options);
  std::vector<std::string> paths;
  for (InstanceId id = 0; id < view->instance_count(); ++id) {
    if (view->shown(id)) paths.push_back(PathText(view->document(), id));
  }
  return paths;
}

// Compares instances of equal id, and gives "Anchored Size", "equal" or "2 hidden". On the way it
// checks that the hashes say the same as the comparer.
inline std::string Changes(const View& a, const View& b, double tolerance = 0) {
  PropertyComparer comparer(a, b, tolerance);
  std::string names;
  uint32_t hidden_count = 0;
  for (InstanceId id = 0; id < a.instance_count(); ++id) {
    std::vector<PropertyDifference> differences;
    const uint32_t hidden = comparer.Compare(
        id, id, [](InstanceId x, InstanceId y) { return x == y; }, TestArena(), differences);
    hidden_count += hidden;
    for (const auto& difference : differences) Append(names, " ", difference.name);
    if (tolerance == 0 && a.class_name(id) == b.class_name(id) && a.references().empty()) {
      EXPECT_EQ(a.content_hash(id) == b.content_hash(id), differences.empty()) << names;
      if (hidden > 0) {
        EXPECT_NE(a.noise_hash(id), b.noise_hash(id));
      }
    }
  }
  if (!names.empty()) return names.substr(1);
  return hidden_count == 0 ? "equal" : Concat(hidden_count, " hidden");
}

inline std::string Changes(const TestModel& a, const TestModel& b, const ViewOptions& options = {},
                           double tolerance = 0) {
  return Changes(*ViewOf(a, options), *ViewOf(b, options), tolerance);
}

inline std::string Changes(std::string_view class_name, std::vector<NamedValue> a,
                           std::vector<NamedValue> b, const ViewOptions& options = {}) {
  return Changes(One(class_name, std::move(a)), One(class_name, std::move(b)), options);
}

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_TEST_MODEL_H_
