#include "base/os/process.h"

#include <filesystem>
#include <string>
#include <vector>

#include "base/os/folders.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline base {
namespace {

TEST(ProcessTest, InputAndOutputMayBothExceedAPipe) {
  const std::string input(3 << 20, 'x');
  const ProgramResult result = Must(RunProcess({"sh", "-c", "cat; echo said >&2; exit 3"}, input));
  EXPECT_TRUE(result.output == input);
  EXPECT_EQ(result.errors, "said\n");
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(Must(RunProcess({"true"}, input)).status, 0);
  EXPECT_EQ(Must(RunProcess({"sh", "-c", "kill -9 $$"})).status, 137);
  EXPECT_TRUE(absl::IsNotFound(RunProcess({"no such program"}).status()));
}

TEST(ProcessTest, AnInterruptDuringAnEditorLeavesUsRunning) {
  EXPECT_EQ(Must(RunOnTerminal({"sh", "-c", "kill -INT $PPID $$; sleep 5"})).status, 130);
}

TEST(ProcessTest, AnIsolatedProgramIsHeldToItsLimits) {
  EXPECT_EQ(Must(RunIsolated({"sh", "-c", "sleep 60 & echo done"}, {60, 10}, {})), "done\n");
  EXPECT_EQ(ErrorOf(RunIsolated({"sleep", "60"}, {0.05, 10}, {})),
            "the command timed out after 0.05 s");
  EXPECT_TRUE(absl::IsResourceExhausted(RunIsolated({"yes"}, {60, 10}, {}).status()));
}

TEST(ProcessTest, ACoprocessAnswersRequestsUntilItEnds) {
  Coprocess echo = Must(Coprocess::Start({"cat"}));
  const std::string large(1 << 20, 'x');
  Must(echo.Write("one\n" + large + "\n"));
  EXPECT_EQ(Must(echo.ReadLine()), "one");
  EXPECT_TRUE(Must(echo.Read(large.size())) == large);
  EXPECT_EQ(Must(echo.ReadLine()), "");

  Coprocess ended = Must(Coprocess::Start({"sh", "-c", "echo last; echo why >&2; exit 1"}));
  EXPECT_EQ(ErrorOf(ended.Write(large)), "sh exited with status 1:\nwhy");
  EXPECT_EQ(Must(ended.ReadLine()), "last");
  EXPECT_EQ(ErrorOf(ended.Read(1)), "sh exited with status 1:\nwhy");
}

TEST(FoldersTest, AWalkFollowsNoLinkAndATemporaryFolderGoes) {
  std::filesystem::path root;
  {
    const TemporaryFolder folder = Must(TemporaryFolder::Make());
    root = ToPath(folder.PathOf(""));
    for (const char* name : {"a/b/caf\xC3\xA9", "\xFF", ".git/hidden"})
      Must(folder.Write(name, ""));
    std::filesystem::create_directory_symlink("a", root / "link");
    std::vector<std::string> seen;
    EXPECT_THAT(WalkFolder(root,
                           [&](const std::filesystem::directory_entry& entry) {
                             seen.push_back(FromPath(entry.path().lexically_relative(root)));
                             return !IsHidden(entry);
                           }),
                testing::IsEmpty());
    EXPECT_THAT(
        seen, testing::UnorderedElementsAre("a", "a/b", "a/b/caf\xC3\xA9", "\xFF", ".git", "link"));
  }
  EXPECT_THAT(ErrorOf(WalkFolder(root, [](auto&&) { return true; }).at(0)),
              testing::HasSubstr("cannot list the folder: No such file"));
}

}  // namespace
}  // namespace gd::inline base
