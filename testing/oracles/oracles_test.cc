#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "golden/generate/resave.h"
#include "golden/generate/studio_commands.h"
#include "gtest/gtest.h"
#include "testing/oracles/identity_oracle.h"
#include "testing/oracles/merge_oracle.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

using Ids = std::vector<InstanceId>;

constexpr InstanceId kFence = 0, kFirstPost = 1, kSecondPost = 2, kGate = 3;
constexpr ToolMotion kLift{.shift = {0, 50, 0}};

class OraclesTest : public testing::Test {
 protected:
  OraclesTest() {
    const TrueBranch fence = Edited([](StudioCommands& studio) {
      studio.Insert(kNoInstance, "Model", "Fence");
      AddPart(studio, "Post", {0, 0, 0});
      AddPart(studio, "Post", {4, 0, 0});
      AddPart(studio, "Gate", {8, 0, 0});
    });
    base_view_ = fence.view;
    base_ = base_view_->shared_document();
  }

  static void AddPart(StudioCommands& studio, std::string_view name, Vector3 position) {
    studio.editor().Set(studio.Insert(kFence, "Part", name), "CFrame", Type::kCFrame,
                        CFrame{position});
  }
  static void Fade(StudioCommands& studio, InstanceId id, float transparency = 0.5) {
    studio.editor().Set(id, "Transparency", Type::kFloat, transparency);
  }

  template <typename Edit>
  TrueBranch Edited(Edit edit) {
    StudioCommands studio(base_, random_);
    edit(studio);
    TrueBranch branch;
    const auto document =
        std::make_shared<Document>(Must(std::move(studio.editor()).Finish(&branch.new_ids)));
    branch.view = Must(View::Create(WithoutIds(document), {}));
    branch.new_ids.resize(base_->instance_count());
    return branch;
  }

  PairingVerdict Judge(const TrueBranch& branch, const Ids& found, bool ids_last = false) const {
    return JudgePairs({*base_view_, *branch.view, branch.new_ids, ids_last, /*drifted=*/false},
                      found);
  }
  std::string Fault(const TrueBranch& ours, const TrueBranch& theirs,
                    const TrueBranch& merged) const {
    return FaultInCleanMerge(base_, {ours, theirs}, merged.view->shared_document());
  }

  Random random_{1};
  std::shared_ptr<const Document> base_ = std::make_shared<Document>();
  std::shared_ptr<const View> base_view_;
};

TEST_F(OraclesTest, AnUntouchedCopyIsNotItsEditedOriginal) {
  const TrueBranch branch = Edited([](StudioCommands& studio) {
    studio.Paste(kGate, kFence);
    Fade(studio, kGate);
  });
  EXPECT_EQ(Judge(branch, {0, 1, 2, 3}).wrong, Ids{});
  EXPECT_EQ(Judge(branch, {0, 1, 2, 4}).wrong, Ids{kGate});
  EXPECT_EQ(Judge(branch, {0, 1, 2, kNoInstance}).missed, Ids{kGate});
}

TEST_F(OraclesTest, OnlyIdsTellASwapOfEqualNeighborsFromAReorder) {
  const TrueBranch branch = Edited([](StudioCommands& studio) {
    studio.Transform({.shift = {4, 0, 0}}, kFirstPost, kFirstPost);
    studio.Transform({.shift = {-4, 0, 0}}, kSecondPost, kSecondPost);
  });
  EXPECT_EQ(Judge(branch, {0, 2, 1, 3}).wrong, Ids{});
  EXPECT_EQ(Judge(branch, {0, 2, 1, 3}, /*ids_last=*/true).wrong, (Ids{kFirstPost, kSecondPost}));
}

TEST_F(OraclesTest, ARowThatWasDraggedByOneSpacingKeepsItsOrder) {
  const TrueBranch branch = Edited(
      [](StudioCommands& studio) { studio.Transform({.shift = {4, 0, 0}}, kFence, kFence); });
  EXPECT_EQ(Judge(branch, {0, 2, 1, 3}).wrong, (Ids{kFirstPost, kSecondPost}));
}

TEST_F(OraclesTest, WithIdsAReplacementPassesForAnEditOnlyAtAUniquePath) {
  const auto replaced = [&](InstanceId id) {
    return Edited([&](StudioCommands& studio) {
      Fade(studio, studio.Paste(id, kFence));
      studio.editor().Remove(id);
    });
  };
  EXPECT_EQ(Judge(replaced(kGate), {0, 1, 2, 3}, /*ids_last=*/true).wrong, Ids{});
  EXPECT_EQ(Judge(replaced(kSecondPost), {0, 1, 3, 2}, /*ids_last=*/true).wrong, Ids{kSecondPost});
}

TEST_F(OraclesTest, ADraggedModelCarriesWhatTheOtherSideAdded) {
  TrueBranch ours = Edited([](StudioCommands& studio) { studio.Transform(kLift, kFence, kFence); });
  ours.motions = {{kLift, {kFence, kFirstPost, kSecondPost, kGate}}};
  const TrueBranch theirs = Edited([](StudioCommands& studio) { AddPart(studio, "Sign", {}); });
  const auto with_sign_at = [&](float y) {
    return Edited([&](StudioCommands& studio) {
      studio.Transform(kLift, kFence, kFence);
      AddPart(studio, "Sign", {0, y, 0});
    });
  };
  EXPECT_EQ(Fault(ours, theirs, with_sign_at(50.00003f)), "");
  EXPECT_EQ(Fault(ours, theirs, with_sign_at(0)), "wrong value Fence.Sign CFrame; 1 in all");
}

TEST_F(OraclesTest, ADisagreementMustNotMergeCleanly) {
  const TrueBranch faded = Edited([](StudioCommands& studio) { Fade(studio, kGate); });
  const TrueBranch hidden = Edited([](StudioCommands& studio) { Fade(studio, kGate, 1); });
  const TrueBranch removed = Edited([](StudioCommands& studio) { studio.editor().Remove(kGate); });
  EXPECT_EQ(Fault(faded, faded, faded), "");
  EXPECT_EQ(Fault(faded, hidden, faded),
            "no conflict for Part Gate: both sides changed Transparency");
  EXPECT_EQ(Fault(faded, removed, removed),
            "no conflict for Part Gate: one side removed it, and the other changed Transparency");
}

TEST_F(OraclesTest, TwoNewFoldersOfOneNameBecomeOne) {
  const auto with_remotes = [&](const std::vector<std::vector<std::string_view>>& folders) {
    return Edited([&](StudioCommands& studio) {
      for (const std::vector<std::string_view>& events : folders) {
        const InstanceId folder = studio.Insert(kFence, "Folder", "Remotes");
        for (const std::string_view event : events) studio.Insert(folder, "RemoteEvent", event);
      }
    });
  };
  const TrueBranch ours = with_remotes({{"Buy"}}), theirs = with_remotes({{"Sell"}});
  EXPECT_EQ(Fault(ours, theirs, with_remotes({{"Buy", "Sell"}})), "");
  EXPECT_NE(Fault(ours, theirs, with_remotes({{"Buy"}, {"Sell"}})), "");
}

TEST_F(OraclesTest, TheirReorderMustBeKept) {
  const auto gate_first = [](StudioCommands& studio) { studio.editor().SetRank(kGate, 0.5); };
  const TrueBranch ours = Edited([](StudioCommands&) {}), theirs = Edited(gate_first);
  EXPECT_EQ(Fault(ours, theirs, theirs), "");
  EXPECT_EQ(Fault(ours, theirs, ours), "out of order Fence.Gate");
}

}  // namespace
}  // namespace gd::inline harness
