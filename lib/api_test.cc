#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/base/config.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lib/goldendiff.h"
#include "lib/goldendiff.hpp"

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/lsan_interface.h>
#endif

namespace {

// The allocation that brings this to zero fails. With `keep_failing`, so do all after it.
std::atomic<int64_t> allocations_left = -1;
std::atomic<bool> keep_failing = false;

}  // namespace

void* operator new(size_t size) {
  const bool is_counting = allocations_left >= 0;
  if (is_counting && allocations_left-- == 0) {
    if (keep_failing) allocations_left = 0;
    throw std::bad_alloc();
  }
  return std::malloc(size != 0 ? size : 1);
}
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size != 0 ? size : 1);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace goldendiff {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

// The attributes are Speed = 40, and the tags are "red" and "fast".
constexpr std::string_view kOld = R"(<roblox version="4">
<Item class="Model" referent="car"><Properties>
  <string name="Name">Car</string><Ref name="PrimaryPart">body</Ref></Properties>
  <Item class="Part" referent="body"><Properties>
    <string name="Name">Body</string><bool name="Anchored">false</bool>
    <Vector3 name="size"><X>4</X><Y>1.5</Y><Z>8</Z></Vector3>
    <Color3uint8 name="Color3uint8">4294901811</Color3uint8>
    <token name="Material">1088</token>
    <BinaryString name="AttributesSerialize">AQAAAAUAAABTcGVlZAYAAAAAAABEQA==</BinaryString>
    <BinaryString name="Tags">cmVkAGZhc3Q=</BinaryString></Properties>
    <Item class="Decal"><Properties><string name="Name">Logo</string></Properties></Item>
  </Item>
  <Item class="Script"><Properties><string name="Name">Drive v2</string>
    <ProtectedString name="Source">print(1)
print(2)
</ProtectedString></Properties></Item>
</Item></roblox>)";

std::string Replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

Document OldCar() { return Document::Decode(kOld, "old.rbxmx"); }

std::string NewCarXml() {
  return Replaced(
      Replaced(kOld, "Anchored\">false", "Anchored\">true"),
      R"(<Item class="Decal"><Properties><string name="Name">Logo</string></Properties></Item>)",
      "");
}

std::string TemporaryPath(std::string_view name) { return testing::TempDir() + std::string(name); }

template <typename Call>
Error ErrorOf(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error;
  }
  return Error(nullptr);
}

TEST(ApiTest, WalksTheTreeAndFindsByPath) {
  const Document car = OldCar();
  EXPECT_EQ(car.encoding(), GD_ENCODING_XML);
  EXPECT_EQ(car.instance_count(), 4);
  ASSERT_EQ(car.Roots().size(), 1);
  std::vector<std::string> paths;
  for (const Instance& child : car.Roots()[0].Children()) paths.push_back(child.Path());
  EXPECT_THAT(paths, ElementsAre("Car.Body", "Car[\"Drive v2\"]"));
  EXPECT_EQ(car.Find(paths[1]).class_name(), "Script");
  EXPECT_EQ(car.Find("Car.Body.Logo").parent().name(), "Body");
  EXPECT_THAT(car.Find("Car.Body.Logo").Children(), IsEmpty());
  EXPECT_FALSE(car.Find("Car").parent());
  EXPECT_FALSE(car.Find("Car.Wheel"));
  EXPECT_EQ(ErrorOf([&] { car.Find("Car["); }).status(), GD_ERROR_ARGUMENT);
  EXPECT_THAT(Document::Decode("").Roots(), IsEmpty());
}

TEST(ApiTest, ReadsTheSameTypedValuesFromEveryEncoding) {
  const std::string binary = OldCar().Encode(Options().Set("encoding", "binary"));
  for (const std::string& bytes : {std::string(kOld), binary, OldCar().Dump()}) {
    const Document car = Document::Decode(bytes);
    SCOPED_TRACE(car.encoding());
    const Instance body = car.Find("Car.Body");
    const Values properties = body.Properties();
    EXPECT_EQ(properties["Name"].string(), "Body");
    EXPECT_EQ(properties["Size"].type(), "Vector3");
    EXPECT_THAT(properties["Size"].numbers(), ElementsAre(4, 1.5, 8));
    EXPECT_EQ(properties["Size"].Text(), "Vector3(4, 1.5, 8)");
    EXPECT_THAT(properties["Color"].numbers(), ElementsAre(1, 0, 0.2));
    EXPECT_EQ(properties["Material"].kind(), GD_KIND_ENUM);
    EXPECT_EQ(properties["Material"].type(), "Material");
    EXPECT_EQ(properties["Material"].string(), "Metal");
    EXPECT_EQ(properties["Material"].integer(), 1088);
    EXPECT_EQ(car.Find("Car").Properties()["PrimaryPart"].instance(), body.id());
    EXPECT_EQ(car.Find("Car[\"Drive v2\"]").Properties()["Source"].type(), "string");
    EXPECT_EQ(body.Attributes()["Speed"].Text(), "40");
    ASSERT_EQ(body.Tags().size(), 2);
    EXPECT_EQ(body.Tags().at(0).string(), "fast");
    EXPECT_EQ(body.Tags().at(1).name(), "red");
    for (const char* absent : {"size", "Tags", "@Speed", "AttributesSerialize"}) {
      EXPECT_EQ(properties[absent].get(), nullptr) << absent;
    }
  }
}

TEST(ApiTest, PropertiesIncludeThoseAtTheirDefaults) {
  const Values properties = OldCar().Find("Car.Body").Properties();
  EXPECT_EQ(properties["Anchored"].kind(), GD_KIND_BOOL);
  EXPECT_EQ(properties["Anchored"].integer(), 0);
  EXPECT_EQ(properties["CanCollide"].integer(), 1);
  EXPECT_EQ(properties["Transparency"].kind(), GD_KIND_FLOAT);
  EXPECT_EQ(properties["CollisionGroup"].string(), "Default");
  EXPECT_THAT(properties["CFrame"].numbers(), ElementsAre(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1));
}

TEST(ApiTest, EveryTypeHasAKindAndAText) {
  size_t value_count = 0;
  GenerateEdgeCases([&](std::string_view name, const Document& model) {
    for (gd_instance id = 0; id < model.instance_count(); ++id) {
      const Instance instance = model.instance(id);
      for (const Values& values : {instance.Properties(), instance.Attributes()}) {
        for (const Value& value : values) {
          ++value_count;
          EXPECT_NE(value.Text(), "");
          if (value.kind() != GD_KIND_OPAQUE) continue;
          EXPECT_THAT(std::string(value.type()), testing::AnyOf("UniqueId", "QuaternionCFrame"))
              << name << " " << value.name();
        }
      }
    }
  });
  EXPECT_GT(value_count, 1000);
}

TEST(ApiTest, ListsChangesAfterEveryOtherHandleIsFreed) {
  const std::vector<Change> changes = Diff(OldCar(), Document::Decode(NewCarXml())).Changes();
  ASSERT_EQ(changes.size(), 2);
  EXPECT_EQ(changes[0].operation, GD_OPERATION_SET);
  EXPECT_EQ(changes[0].new_instance.Path(), "Car.Body");
  EXPECT_EQ(changes[0].property, "Anchored");
  EXPECT_EQ(changes[0].old_value.Text(), "false");
  EXPECT_EQ(changes[0].new_value.integer(), 1);
  EXPECT_EQ(changes[1].operation, GD_OPERATION_REMOVE);
  EXPECT_EQ(changes[1].old_instance.class_name(), "Decal");
  EXPECT_FALSE(changes[1].new_instance);
  EXPECT_EQ(changes[1].old_value.kind(), GD_KIND_NONE);
}

TEST(ApiTest, OptionsShapeTheDiffAndTheirCopiesAreApart) {
  const Options anchored = Options().Set("ignore", "Anchored");
  const Options both = Options(anchored).Set("ignore", "Car.Body.Logo");
  const Document new_car = Document::Decode(NewCarXml());
  EXPECT_EQ(Diff(OldCar(), new_car, anchored).change_count(), 1);
  EXPECT_EQ(Diff(OldCar(), new_car, anchored).hidden_count(), 1);
  EXPECT_TRUE(Diff(OldCar(), new_car, both).equal());
  EXPECT_THAT(ErrorOf([] { Options().Set("colour"); }).what(), HasSubstr("colour"));
  for (const auto& [name, value] : {std::pair{"tolerance", "nan"},
                                    {"max-depth", "-1"},
                                    {"max-bytes", "99999999999G"},
                                    {"max-bytes", ""},
                                    {"raw", "1"}}) {
    EXPECT_EQ(ErrorOf([&] { Options().Set(name, value); }).status(), GD_ERROR_ARGUMENT) << value;
  }
}

TEST(ApiTest, ReportsOnSeveralFiles) {
  const Document empty = Document::Decode("");
  DiffList list;
  list.Add("same.rbxm", "same.rbxm", Diff(OldCar(), OldCar()));
  list.Add("", "added.rbxm", Diff(empty, OldCar()));
  list.Add("gone.rbxm", "", Diff(OldCar(), empty));
  list.Add("from.rbxm", "to.rbxm", Diff(OldCar(), OldCar()));
  list.AddUnreadable("bad.rbxm", "it is cut short\x1B");
  EXPECT_EQ(list.different_count(), 3);
  EXPECT_THAT(list.Errors(), ElementsAre("it is cut short\\x1B"));
  for (const char* name : {"added.rbxm", "gone.rbxm", "from.rbxm", "to.rbxm", "cut short"}) {
    EXPECT_THAT(list.Report(), HasSubstr(name));
  }
  const std::string summary = list.Report(Options().Set("format", "summary"));
  EXPECT_EQ(summary.find('\n'), summary.size() - 1);
}

TEST(ApiTest, MergesAndOutlivesItsInputs) {
  const auto sized = [](std::string_view x) { return Document::Decode(Replaced(kOld, ">4<", x)); };
  const Document merged = Merge(OldCar(), sized(">5<"), Document::Decode(NewCarXml())).document();
  EXPECT_EQ(merged.Find("Car.Body").Properties()["Anchored"].integer(), 1);
  EXPECT_EQ(merged.Find("Car.Body").Properties()["Size"].numbers()[0], 5);
  EXPECT_EQ(merged.encoding(), GD_ENCODING_XML);
  const Merge conflict(OldCar(), sized(">5<"), sized(">6<"));
  EXPECT_EQ(conflict.conflict_count(), 1);
  EXPECT_THAT(conflict.Report(), HasSubstr("Vector3(6, 1.5, 8)"));
  EXPECT_TRUE(Merge(OldCar(), sized(">5<"), sized(">6<"), Options().Set("theirs", "*")).clean());
}

TEST(ApiTest, DecidesConflictsOneByOne) {
  const auto edited = [](std::string_view size, std::string_view line) {
    return Document::Decode(Replaced(Replaced(kOld, ">4<", size), "print(1)", line));
  };
  const Document ours = edited(">5<", "ours()"), theirs = edited(">6<", "theirs()");
  const Merge undecided(OldCar(), ours, theirs);
  EXPECT_TRUE(undecided.document().has_conflicts());
  std::vector<Conflict> conflicts = undecided.Conflicts();
  ASSERT_EQ(conflicts.size(), 2);
  std::ranges::sort(conflicts, {}, &Conflict::kind);
  const Conflict &size = conflicts[0], &script = conflicts[1];
  EXPECT_EQ(size.path(), "Car.Body");
  EXPECT_EQ(size.theirs(), "Vector3(6, 1.5, 8)");
  EXPECT_FALSE(size.Offers(GD_CHOICE_SOURCE));
  EXPECT_THAT(script.Report(), HasSubstr("theirs()"));
  EXPECT_THAT(std::string(script.marked_source()), HasSubstr("<<<<<<<"));

  Options options;
  const Options half = options.Decide(size.key(), GD_CHOICE_THEIRS);
  options.Decide(script.key(), GD_CHOICE_SOURCE, "mine()");
  EXPECT_EQ(Merge(OldCar(), ours, theirs, half).conflict_count(), 1);
  const Document merged = Merge(OldCar(), ours, theirs, options).document();
  EXPECT_FALSE(merged.has_conflicts());
  EXPECT_EQ(merged.Find("Car.Body").Properties()["Size"].numbers()[0], 6);
  EXPECT_EQ(merged.Find(script.path()).Properties()["Source"].string(), "mine()");

  EXPECT_EQ(ErrorOf([&] { size.Report(3); }).status(), GD_ERROR_ARGUMENT);
  EXPECT_EQ(ErrorOf([&] { options.Decide(size.key(), 4); }).status(), GD_ERROR_ARGUMENT);
  options.Decide(size.key(), GD_CHOICE_BOTH);
  EXPECT_EQ(ErrorOf([&] { Merge(OldCar(), ours, theirs, options); }).status(), GD_ERROR_ARGUMENT);
}

TEST(ApiTest, DiffsSequences) {
  const std::vector<Edit> edits = MyersTokens({1, 2, 3, 4}, {1, 9, 9, 3, 4});
  ASSERT_EQ(edits.size(), 1);
  EXPECT_THAT(edits[0], testing::FieldsAre(1, 2, 1, 3));
  EXPECT_THAT(MyersLines("a\nb\n", "b\n"), ElementsAre(testing::FieldsAre(0, 1, 0, 0)));
  EXPECT_THAT(MyersTokens({}, {}), IsEmpty());
}

TEST(ApiTest, ErrorsCarryTheFileAndThePosition) {
  const Error xml = ErrorOf([] { Document::Decode("<roblox version=\"4\">\n\n<Item", "a\x1b.x"); });
  EXPECT_EQ(xml.status(), GD_ERROR_DAMAGED);
  EXPECT_EQ(xml.file(), "a\x1b.x");
  EXPECT_EQ(xml.line(), 3);
  EXPECT_THAT(xml.what(), StartsWith("a\\x1B.x: "));
  const std::string binary = OldCar().Encode(Options().Set("encoding", "binary"));
  const Error cut = ErrorOf([&] { Document::Decode(binary.substr(0, 100)); });
  EXPECT_EQ(cut.status(), GD_ERROR_DAMAGED);
  EXPECT_GE(cut.offset(), 32);
  EXPECT_EQ(cut.line(), -1);
  EXPECT_EQ(ErrorOf([] { Document::Open(TemporaryPath("none")); }).status(), GD_ERROR_NOT_FOUND);
  EXPECT_EQ(ErrorOf([] { Document::Open({"a\0b", 3}); }).status(), GD_ERROR_ARGUMENT);
  EXPECT_EQ(ErrorOf([] { WriteFile("/dev/full", "x"); }).status(), GD_ERROR_IO);
  EXPECT_EQ(ErrorOf([] { Document::Decode(kOld, "", Options().Set("max-depth", "2")); }).status(),
            GD_ERROR_LIMIT);
}

TEST(ApiTest, AFaultyConfigChangesNoOption) {
  const std::string path = TemporaryPath("faulty.toml");
  WriteFile(path, "ignore = ['Anchored']\nzoom = 1\n");
  gd_options* options = nullptr;
  ASSERT_EQ(gd_options_new(nullptr, &options, nullptr), GD_OK);
  EXPECT_EQ(gd_options_read_config(options, path.data(), path.size(), nullptr), GD_ERROR_ARGUMENT);
  gd_diff* diff = nullptr;
  gd_diff_documents(OldCar().get(), Document::Decode(NewCarXml()).get(), options, &diff, nullptr);
  EXPECT_EQ(gd_diff_change_count(diff), 2);
  gd_diff_free(diff);
  gd_options_free(options);
}

TEST(ApiTest, NullAndOutOfRangeAreHarmless) {
  const Document car = OldCar();
  gd_values* values = nullptr;
  gd_diff* diff = nullptr;
  size_t size = 1;
  EXPECT_EQ(gd_instance_properties(car.get(), 4, &values, nullptr), GD_ERROR_ARGUMENT);
  EXPECT_EQ(gd_instance_tags(car.get(), 0, nullptr, nullptr), GD_ERROR_ARGUMENT);
  EXPECT_EQ(gd_diff_documents(car.get(), nullptr, nullptr, &diff, nullptr), GD_ERROR_ARGUMENT);
  EXPECT_EQ(gd_document_dump(car.get(), nullptr, nullptr, nullptr, nullptr), GD_ERROR_ARGUMENT);
  EXPECT_EQ(gd_change_values(nullptr, 0, &values, nullptr), GD_ERROR_ARGUMENT);
  EXPECT_STREQ(gd_instance_name(car.get(), 99, &size), "");
  EXPECT_EQ(size, 0);
  EXPECT_EQ(gd_instance_first_child(nullptr, GD_NO_INSTANCE), GD_NO_INSTANCE);
  EXPECT_EQ(gd_instance_next_sibling(car.get(), GD_NO_INSTANCE), GD_NO_INSTANCE);
  EXPECT_EQ(gd_change_instance(nullptr, 0, GD_OLD), GD_NO_INSTANCE);
  EXPECT_EQ(gd_value_kind(gd_values_at(nullptr, 0)), GD_KIND_NONE);
  EXPECT_STREQ(gd_diff_list_error(nullptr, 0, nullptr), "");
}

TEST(ApiTest, AWritersExceptionPassesThrough) {
  EXPECT_THROW(OldCar().Dump({}, [](std::string_view) { throw std::range_error("full"); }),
               std::range_error);
}

TEST(ApiTest, CancelsAtAnyReportAndLeavesNoFile) {
  const std::string old_path = TemporaryPath("old.rbxl"), new_path = TemporaryPath("new.rbxl");
  const Document place = GeneratePlace(1, 5000);
  place.Save(old_path);
  GenerateEdits(place, 2, 20).document.Save(new_path);
  for (int allowed = 0;; allowed += 1 + allowed / 4) {
    int report_count = 0;  // Not atomic: one thread reports at a time.
    const Options options =
        Options().Set("threads", "4").SetProgress([&](std::string_view, uint64_t, uint64_t) {
          return report_count++ < allowed;
        });
    const gd_status status = ErrorOf([&] { Diff(old_path, new_path, options); }).status();
    if (report_count <= allowed) {
      EXPECT_EQ(status, GD_OK);
      EXPECT_GT(report_count, 0);
      break;
    }
    EXPECT_EQ(status, GD_ERROR_CANCELLED);
    EXPECT_EQ(report_count, allowed + 1);
  }
  const Options never = Options().SetProgress([](auto...) { return false; });
  EXPECT_EQ(ErrorOf([&] { place.Dump(never); }).status(), GD_ERROR_CANCELLED);
  EXPECT_EQ(ErrorOf([&] { place.Save(TemporaryPath("no.rbxl"), never); }).status(),
            GD_ERROR_CANCELLED);
  EXPECT_FALSE(std::filesystem::exists(TemporaryPath("no.rbxl")));
}

TEST(ApiTest, EightThreadsShareDocumentsDiffsAndOptions) {
  const Document old_place = GeneratePlace(3, 1500);
  const Document new_place = GenerateEdits(old_place, 4, 10).document;
  const Options options = Options().Set("threads", "2").Set("format", "json");
  const Diff shared(old_place, new_place, options);
  const auto work = [&] {
    std::string seen;
    for (gd_instance id = 0; id < old_place.instance_count(); id += 50) {
      for (const Value& value : old_place.instance(id).Properties()) seen += value.Text();
    }
    for (const Change& change : shared.Changes()) seen += change.new_value.Text();
    return seen + Diff(old_place, new_place, options).Report(options) + shared.Report() +
           new_place.Dump() + new_place.Encode();
  };
  std::vector<std::string> results(8);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::string& result : results) threads.emplace_back([&] { result = work(); });
  }
  const std::string expected = work();
  for (const std::string& result : results) EXPECT_TRUE(result == expected);
}

// Uses most of the API, and allocates nothing itself.
gd_status UseTheApi(std::string_view old_bytes, std::string_view new_bytes, size_t& output_size,
                    gd_error** error) {
  const gd_write_fn count = [](void* user, const char* /*data*/, size_t size) {
    *static_cast<size_t*>(user) += size;
    return 0;
  };
  gd_options* options = nullptr;
  gd_document *old_car = nullptr, *new_car = nullptr;
  gd_diff* diff = nullptr;
  gd_values* values = nullptr;
  gd_merge* merge = nullptr;
  gd_document* base = nullptr;
  gd_status status = gd_options_new(nullptr, &options, error);
  const auto then = [&](auto function, auto... arguments) {
    if (status == GD_OK) status = function(arguments..., error);
  };
  then(gd_options_set, options, GD_STR("ignore"), GD_STR("Part.CustomPhysicalProperties"));
  then(gd_document_decode, old_bytes.data(), old_bytes.size(), GD_STR("old"), options, &old_car);
  then(gd_document_decode, new_bytes.data(), new_bytes.size(), GD_STR("new"), options, &new_car);
  then(gd_diff_documents, old_car, new_car, options, &diff);
  then(gd_diff_report, diff, options, count, &output_size);
  then(gd_instance_properties, new_car, 1, &values);
  then(gd_document_dump, new_car, options, count, &output_size);
  then(gd_document_encode, new_car, options, count, &output_size);
  then(gd_document_decode, kOld.data(), kOld.size(), GD_STR("base"), options, &base);
  then(gd_merge_documents, base, base, new_car, options, &merge);
  then(gd_merge_report, merge, options, count, &output_size);
  then(gd_options_set, options, GD_STR("format"), GD_STR("json"));
  then(gd_diff_report, diff, options, count, &output_size);
  then(gd_merge_report, merge, options, count, &output_size);
  gd_merge_free(merge);
  gd_document_free(base);
  gd_options_free(options);
  gd_document_free(old_car);
  gd_document_free(new_car);
  gd_diff_free(diff);
  gd_values_free(values);
  return status;
}

TEST(ApiTest, EveryFailedAllocationIsAnError) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  const __lsan::ScopedDisabler leaks_allowed;  // See base/hash_table.h.
#endif
  const std::string binary = OldCar().Encode(Options().Set("encoding", "binary"));
  const std::string xml = Replaced(NewCarXml(), "print(2)", "print(3)"),
                    golden = Document::Decode(xml).Dump();
  for (const auto& [old_bytes, new_bytes] : {std::pair{binary, xml}, {golden, binary}}) {
    size_t expected_size = 0;
    ASSERT_EQ(UseTheApi(old_bytes, new_bytes, expected_size, nullptr), GD_OK);
    for (int64_t allowed = 0;; ++allowed) {
      size_t output_size = 0;
      gd_error* error = nullptr;
      keep_failing = allowed % 2 == 0;
      allocations_left = allowed;
      const gd_status status = UseTheApi(old_bytes, new_bytes, output_size, &error);
      allocations_left = -1;
      if (status == GD_OK) {
        EXPECT_EQ(output_size, expected_size);
        EXPECT_GT(allowed, 100);
        break;
      }
      ASSERT_EQ(status, GD_ERROR_MEMORY) << allowed << ": " << gd_error_message(error, nullptr);
      ASSERT_STREQ(gd_error_message(error, nullptr), "out of memory");
      gd_error_free(error);
    }
  }
}

}  // namespace
}  // namespace goldendiff
