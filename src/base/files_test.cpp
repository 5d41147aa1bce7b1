#include "base/files.h"

#include "base/platform.h"
#include "base/testing.h"

namespace sayso {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, LeavesNoTraceWithoutCommit) {
  const TemporaryFolder folder;
  write_file(folder / "notes", "old");
  AtomicFile(folder / "notes").write("new");

  EXPECT_EQ(read_file(folder / "notes", 10), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(AtomicFile, IsPrivateUnlessItReplacesAFileThatWasNot) {
  const TemporaryFolder folder;
  write_file(folder / "notes", "old");
  EXPECT_EQ(fs::status(folder / "notes").permissions(), fs::perms{0600});

  fs::permissions(folder / "notes", fs::perms{0644});
  write_file(folder / "notes", "new");
  EXPECT_EQ(fs::status(folder / "notes").permissions(), fs::perms{0644});
}

TEST(ReadFile, TellsMissingFromTooLarge) {
  const TemporaryFolder folder;
  EXPECT_EQ(read_file(folder / "notes", 3), std::nullopt);
  write_file(folder / "notes", "four");
  EXPECT_THAT([&] { return read_file(folder / "notes", 3); },
              fails_with(Failure::invalid, "larger than 3 bytes"));
}

TEST(TryLock, AdmitsOneHolderAtATime) {
  const TemporaryFolder folder;
  auto held = try_lock(folder / "lock");
  EXPECT_TRUE(held);
  EXPECT_FALSE(try_lock(folder / "lock"));
  held.reset();
  EXPECT_TRUE(try_lock(folder / "lock"));
}

TEST(FileIdentity, FollowsARenameButNotACopy) {
  const TemporaryFolder folder;
  write_file(folder / "first", "text");
  const auto identity = file_identity(folder / "first");
  ASSERT_TRUE(identity);

  fs::rename(folder / "first", folder / "moved");
  fs::copy(folder / "moved", folder / "copy");
  EXPECT_EQ(file_identity(folder / "moved"), identity);
  EXPECT_NE(file_identity(folder / "copy"), identity);
}

}  // namespace
}  // namespace sayso
