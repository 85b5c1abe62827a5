#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/attributes.h"
#include "codec/model/builder.h"
#include "golden/generate/generator.h"
#include "golden/generate/property_list.h"
#include "golden/generate/values.h"
#include "golden/schema/schema.h"
#include "gtest/gtest.h"
#include "testing/round_trip/round_trip.h"

namespace gd::inline harness {
namespace {

constexpr InstanceId kChangedId = 2;

// A folder with three instances that hold `value`, apart from the second.
Document Model(std::string_view class_name, std::string_view property, Value value, Value second) {
  DocumentBuilder builder;
  builder.Add(kNoInstance, "Folder", {});
  for (const std::string_view name : {"A", "B", "C"}) {
    PropertyList properties;
    properties.SetString("Name", name).Set(property, name == "B" ? second : value);
    builder.Add(0, class_name, properties.values());
  }
  return std::move(builder).Finish();
}

// In every pair of encodings, with and without `--raw`.
void ExpectReported(const Document& old_model, const Document& new_model, std::string_view name,
                    bool is_noise) {
  const auto encodings = ElementsOf<Encoding>({Encoding::kBinary, Encoding::kXml});
  EveryCase cases(TuplesOf(encodings, encodings, ElementsOf<bool>({false, true})));
  while (const auto next = cases.Next()) {
    const auto [old_encoding, new_encoding, raw] = *next;
    SCOPED_TRACE(testing::Message()
                 << "old XML " << (old_encoding == Encoding::kXml) << ", new XML "
                 << (new_encoding == Encoding::kXml) << ", raw " << raw);
    const Diff diff = DiffDocuments(Reread(old_model, old_encoding),
                                    Reread(new_model, new_encoding), {.raw = raw});
    if (is_noise && !raw) {
      ASSERT_TRUE(diff.equal());
      ASSERT_EQ(diff.hidden_count, 1);
      continue;
    }
    ASSERT_EQ(diff.changes.size(), 1);
    const Change& change = diff.changes[0];
    ASSERT_EQ(change.operation, Operation::kSet);
    ASSERT_EQ(change.old_id, kChangedId);
    ASSERT_EQ(change.new_id, kChangedId);
    ASSERT_EQ(change.property, name);
  }
}

// The rules that forgive a smallest step: XML's six digits, and a font's cached face.
bool IsForgiven(Value value, Value step) {
  if (value.type() == Type::kFont) {
    return value.as<Font>().cached_face_id != step.as<Font>().cached_face_id;
  }
  return value.type() == Type::kNumberSequence || value.type() == Type::kColorSequence ||
         value.type() == Type::kNumberRange;
}

std::pair<Value, std::vector<Value>> SampleAndSteps(Type type, Arena& arena) {
  if (type == Type::kRef) {
    return {Store(arena, type, InstanceId{1}),
            {Store(arena, type, InstanceId{3}), ZeroValue(type)}};
  }
  const Value sample = SampleValue(type, arena);
  return {sample, SmallestSteps(sample, arena)};
}

void ExpectEachStepReported(const TypeHome& home, std::string_view name, bool is_noise) {
  Arena arena;
  const auto [sample, steps] = SampleAndSteps(home.type, arena);
  ASSERT_FALSE(steps.empty());
  for (size_t i = 0; i < steps.size(); ++i) {
    SCOPED_TRACE(testing::Message() << TypeName(home.type) << ", step " << i);
    ExpectReported(Model(home.class_name, home.property, sample, sample),
                   Model(home.class_name, home.property, sample, steps[i]), name,
                   is_noise || IsForgiven(sample, steps[i]));
  }
}

TEST(MissedChangeTest, SmallestStepInEachComponentOfAKnownProperty) {
  for (const TypeHome& home : TypeHomes()) {
    const auto schema = ClassSchema(home.class_name).Find(home.property);
    if (!schema) continue;
    EXPECT_EQ(schema->type, home.type) << home.property;
    ExpectEachStepReported(home, schema->successors.empty() ? schema->name : schema->successors[0],
                           home.property == "HistoryId");
  }
}

TEST(MissedChangeTest, SmallestStepInEachComponentOfAnUnknownProperty) {
  for (const TypeHome& home : TypeHomes()) {
    ExpectEachStepReported({home.type, "FutureClass", "Future"}, "Future", false);
  }
}

TEST(MissedChangeTest, SmallestStepInEachComponentOfAnAttribute) {
  for (size_t number = 0; number < kTypeCount; ++number) {
    const auto type = static_cast<Type>(number);
    if (!IsAttributeType(type) || (IsString(type) && type != Type::kString)) continue;
    Arena arena;
    const auto blob = [&](Value value) {
      return Store(arena, Type::kBinaryString,
                   EncodeAttributes({.entries = {{"X", value}}}, arena));
    };
    const auto [sample, steps] = SampleAndSteps(type, arena);
    ASSERT_FALSE(steps.empty()) << TypeName(type);
    for (size_t i = 0; i < steps.size(); ++i) {
      SCOPED_TRACE(testing::Message() << TypeName(type) << ", step " << i);
      // Both encodings keep an attribute's bits, so its sequences need no forgiving.
      ExpectReported(Model("Folder", kAttributesProperty, blob(sample), blob(sample)),
                     Model("Folder", kAttributesProperty, blob(sample), blob(steps[i])), "@X",
                     type == Type::kFont && IsForgiven(sample, steps[i]));
    }
  }
}

TEST(MissedChangeTest, SixthDigitOfARangeOrASequenceShowsByDefault) {
  const NumberRange range{1.5F, 2.5F}, other_range{1.5F, 2.50001F};
  const Value before(Type::kNumberRange, &range), after(Type::kNumberRange, &other_range);
  ExpectReported(Model("ParticleEmitter", "Speed", before, before),
                 Model("ParticleEmitter", "Speed", before, after), "Speed", false);

  const NumberKeypoint keys[] = {{0, 1.5F, 0}, {1, 2.5F, 0}, {0, 1.5F, 0}, {1, 2.50001F, 0}};
  const NumberSequence first(keys, 2), second(keys + 2, 2);
  const Value old_keys(Type::kNumberSequence, &first), new_keys(Type::kNumberSequence, &second);
  ExpectReported(Model("ParticleEmitter", "Size", old_keys, old_keys),
                 Model("ParticleEmitter", "Size", old_keys, new_keys), "Size", false);
}

}  // namespace
}  // namespace gd::inline harness
