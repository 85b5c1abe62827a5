#ifndef GOLDENDIFF_DIFF_MERGE_TEST_MERGES_H_
#define GOLDENDIFF_DIFF_MERGE_TEST_MERGES_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/attributes.h"
#include "codec/model/editor.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/oracles/diffing.h"

// A small model, edits of it, and checks that merge them both ways round.
//
//   ExpectBoth({Fade(kBody, 1)}, {Move(kBody, kGarage)});
namespace gd::merge_testing {

using Edit = std::function<void(DocumentEditor&)>;
using Shared = std::shared_ptr<const Document>;

// The ids of Base().
enum : InstanceId { kCar, kBody, kWheel, kWeld, kDrive, kMesh, kGarage, kShed, kCone1, kCone2 };

inline InstanceId Add(DocumentEditor& editor, InstanceId parent, std::string_view class_name,
                      std::string_view name) {
  const InstanceId id = editor.Add(parent, class_name);
  editor.Set(id, "Name", Type::kString, name);
  return id;
}

inline Shared Edited(const Shared& document, const std::vector<Edit>& edits) {
  DocumentEditor editor(document);
  for (const Edit& edit : edits) edit(editor);
  return Share(Must(std::move(editor).Finish()));
}

inline Edit SetText(InstanceId id, std::string_view property, std::string_view text) {
  return [=](DocumentEditor& editor) { editor.Set(id, property, Type::kString, text); };
}
template <typename Cell>
Edit Set(InstanceId id, std::string_view property, Type type, Cell cell) {
  return [=](DocumentEditor& editor) { editor.Set(id, property, type, cell); };
}
inline Edit Fade(InstanceId id, float transparency) {
  return Set(id, "Transparency", Type::kFloat, transparency);
}
inline Edit SetAttribute(InstanceId id, std::string_view name, double number) {
  return [=](DocumentEditor& editor) {
    Attributes attributes;
    if (const Value blob = editor.Find(id, kAttributesProperty)) {
      DecodeAttributes(blob.bytes(), editor.arena(), attributes);
    }
    attributes.entries.push_back({name, Value(Type::kDouble, &number)});
    editor.Set(id, kAttributesProperty, Type::kBinaryString,
               EncodeAttributes(attributes, editor.arena()));
  };
}
inline Edit Remove(InstanceId id) {
  return [=](DocumentEditor& editor) { editor.Remove(id); };
}
inline Edit Move(InstanceId id, InstanceId parent) {
  return [=](DocumentEditor& editor) { editor.Move(id, parent); };
}
inline Edit AddChild(InstanceId parent, std::string_view class_name, std::string_view name) {
  return [=](DocumentEditor& editor) { Add(editor, parent, class_name, name); };
}

inline Shared Base() {
  return Edited(Share({}),
                {AddChild(kNoInstance, "Model", "Car"), AddChild(kCar, "Part", "Body"),
                 AddChild(kCar, "Part", "Wheel"), AddChild(kCar, "Weld", "Weld"),
                 AddChild(kCar, "Script", "Drive"), AddChild(kCar, "MeshPart", "Hood"),
                 AddChild(kNoInstance, "Folder", "Garage"), AddChild(kNoInstance, "Model", "Shed"),
                 AddChild(kShed, "WedgePart", "Cone"), AddChild(kShed, "WedgePart", "Cone"),
                 Set(kBody, "size", Type::kVector3, Vector3{4, 1, 8}),
                 Set(kBody, "UniqueId", Type::kUniqueId, UniqueId{5, 5, 5}),
                 Set(kWheel, "size", Type::kVector3, Vector3{1, 2, 2}),
                 Set(kWeld, "Part0", Type::kRef, InstanceId{kBody}),
                 Set(kWeld, "Part1", Type::kRef, InstanceId{kWheel}),
                 SetText(kBody, "Tags", std::string_view("A\0B", 3)),
                 SetText(kDrive, "Source", "one\ntwo\nthree\nfour\nfive\n"),
                 SetText(kMesh, "MeshId", "rbxassetid://1")});
}

inline Merged Merge(const std::vector<Edit>& ours, const std::vector<Edit>& theirs,
                    const MergeOptions& options = {}, const Shared& base = Base()) {
  return Must(MergeDocuments(base, Edited(base, ours), Edited(base, theirs), options));
}

// Apart from the folder of conflicts.
inline void ExpectModel(Merged merged, const std::vector<Edit>& edits,
                        const Shared& base = Base()) {
  const ViewOptions options{.raw = true,
                            .ignore = {"GoldendiffConflicts.**", "Workspace.GoldendiffConflicts",
                                       "[\"GoldendiffConflicts\"]"}};
  EXPECT_EQ(Differences(MustDiff(Edited(base, edits), Share(std::move(merged.document)), options)),
            "");
}

inline void ExpectClean(const std::vector<Edit>& ours, const std::vector<Edit>& theirs,
                        const std::vector<Edit>& expected, const Shared& base = Base(),
                        const MergeOptions& options = {}) {
  for (const bool swapped : {false, true}) {
    Merged merged = Merge(swapped ? theirs : ours, swapped ? ours : theirs, options, base);
    EXPECT_EQ(ConflictsToText(merged.conflicts), "");
    ExpectModel(std::move(merged), expected, base);
  }
}

inline void ExpectBoth(const std::vector<Edit>& ours, const std::vector<Edit>& theirs,
                       const Shared& base = Base()) {
  std::vector<Edit> both = ours;
  both.insert(both.end(), theirs.begin(), theirs.end());
  ExpectClean(ours, theirs, both, base);
}

// Whichever side is ours, its version stays, until theirs is chosen.
inline void ExpectConflict(ConflictKind kind, const std::vector<Edit>& a,
                           const std::vector<Edit>& b, const Shared& base = Base()) {
  for (const auto& [ours, theirs] : {std::pair(a, b), std::pair(b, a)}) {
    Merged merged = Merge(ours, theirs, {}, base);
    EXPECT_THAT(merged.conflicts, testing::ElementsAre(testing::Field(&Conflict::kind, kind)));
    ExpectModel(std::move(merged), ours, base);
    Merged resolved = Merge(ours, theirs, {.elsewhere = ConflictWinner::kTheirs}, base);
    EXPECT_TRUE(resolved.clean());
    if (kind != ConflictKind::kNamesake) ExpectModel(std::move(resolved), theirs, base);
  }
}

inline Edit Identify(InstanceId id, uint64_t number) {
  return Set(id, "UniqueId", Type::kUniqueId, UniqueId{number, 1, 1});
}
inline Edit Place(InstanceId id, float x) {
  return Set(id, "CFrame", Type::kCFrame, CFrame{{x, 0, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}});
}

}  // namespace gd::merge_testing

#endif  // GOLDENDIFF_DIFF_MERGE_TEST_MERGES_H_
