#include "base/os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <thread>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"

namespace gd::inline base {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class FilesTest : public testing::Test {
 protected:
  FilesTest() { fs::create_directories(folder_); }
  ~FilesTest() override { fs::remove_all(folder_); }

  const fs::path folder_ = fs::path(testing::TempDir()) / "files_test";
  const std::string path_ = folder_ / "model.rbxm";
  const std::string large_ = std::string(3 << 20, 'x') + "end";
};

TEST_F(FilesTest, InputOutlivesTheTruncationOfItsFile) {
  Must(WriteFileAtomically(path_, large_));
  const Input input = Must(ReadInput(path_));
  fs::resize_file(path_, 0);
  EXPECT_TRUE(input.bytes == large_);
  EXPECT_EQ(Must(ReadInput(path_)).bytes, "");
}

TEST_F(FilesTest, AFileThatIsSavedDuringTheReadIsNeverAMixOfTwoSaves) {
  Must(WriteFileAtomically(path_, ""));
  std::atomic<bool> saving = true;
  const std::jthread studio([&] {
    for (int save = 0; save < 26; ++save) {
      std::ofstream(path_) << std::string(large_.size() + save, static_cast<char>('a' + save));
    }
    saving = false;
  });
  while (saving) {
    const absl::StatusOr<Input> input = ReadInput(path_);
    if (absl::IsAborted(input.status())) continue;
    ASSERT_EQ(ErrorOf(input), "");
    const std::string_view bytes = input->bytes;
    ASSERT_TRUE(bytes.empty() || bytes.substr(1) == bytes.substr(0, bytes.size() - 1));
  }
}

TEST_F(FilesTest, PipesAndDevicesWork) {
  ASSERT_EQ(mkfifo(path_.c_str(), 0600), 0);
  const std::jthread writer([&] { EXPECT_EQ(ErrorOf(WriteFileAtomically(path_, large_)), ""); });
  EXPECT_TRUE(Must(ReadInput(path_)).bytes == large_);
  EXPECT_EQ(Must(ReadInput("/dev/null")).bytes, "");
}

TEST_F(FilesTest, AnOpenDescriptorIsAppendedTo) {
  Must(WriteFileAtomically(path_, "old"));
  const int file = open(path_.c_str(), O_WRONLY | O_APPEND);
  Must(WriteFileAtomically("/dev/fd/" + std::to_string(file), "new"));
  close(file);
  EXPECT_EQ(ReadTestFile(path_), "oldnew");
}

TEST_F(FilesTest, ErrorsGiveTheCause) {
  EXPECT_TRUE(absl::IsNotFound(ReadInput(path_).status()));
  EXPECT_THAT(ErrorOf(ReadInput(folder_)), HasSubstr("Is a directory"));
  EXPECT_THAT(ErrorOf(ReadInput("/dev/zero", 1000)), HasSubstr("--max-bytes"));
  EXPECT_THAT(ErrorOf(WriteFileAtomically(path_ + "/below", "")), HasSubstr("No such file"));
}

TEST_F(FilesTest, ReplacingKeepsTheModeAndTheLink) {
  const fs::path link = folder_ / "link";
  fs::create_symlink("model.rbxm", link);
  Must(WriteFileAtomically(link, "old"));
  fs::permissions(path_, fs::perms::owner_all);
  Must(WriteFileAtomically(link, "new"));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(ReadTestFile(path_), "new");
  EXPECT_EQ(fs::status(path_).permissions(), fs::perms::owner_all);
}

TEST_F(FilesTest, AFailedWriteLeavesOnlyTheOldFile) {
  Must(WriteFileAtomically(path_, "old"));
  const absl::Status status = WriteFileAtomically(path_, [](WriteBytes write) {
    Must(write("half"));
    return absl::CancelledError("stopped");
  });
  EXPECT_TRUE(absl::IsCancelled(status));
  EXPECT_EQ(ReadTestFile(path_), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

}  // namespace
}  // namespace gd::inline base
