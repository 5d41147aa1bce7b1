#include "base/disk.h"
#include "store/queue.h"
#include "store/sqlite_journal.h"
#include "store/sqlite_tables.h"
#include "store/testing.h"

namespace sayso::store {
namespace {

using log::EventType;

class SqliteSite final : public TestSite {
 public:
  [[nodiscard]] std::unique_ptr<TableStore> open(Access access) const override {
    return open_sqlite_tables(folder_ / "store.db", access, std::chrono::milliseconds{5});
  }
  void tamper(const std::string& sql) const override {
    sqlite::Database(folder_ / "store.db", sqlite::Mode::write, {}).script(sql);
  }

 private:
  TemporaryFolder folder_;
};

class SqliteStore : public testing::Test, protected EventMaker {
 protected:
  [[nodiscard]] std::unique_ptr<Store> open(Access access = Access::write) const {
    return open_sqlite_store(file, access, std::chrono::milliseconds{5});
  }

  void tamper(const std::string& sql) const {
    sqlite::Database(file, sqlite::Mode::write, {}).script(sql);
  }

  [[nodiscard]] std::optional<int> oldest_reader() const {
    return sqlite::Database(file, sqlite::Mode::read, {})
        .query("SELECT oldest_reader FROM stamp")
        .first<int>();
  }

  TemporaryFolder folder;
  Path file = folder / "store.db";
};

TEST_F(SqliteStore, ReadingCreatesNothing) {
  EXPECT_EQ(open(Access::read)->count_events(), 0);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(SqliteStore, RefusesALaterFormatAndLeavesItUntouched) {
  commit(*open(), {claim("first")});
  tamper("UPDATE stamp SET format = 100, oldest_reader = 99, written_by = '9.1.0'");
  const auto before = read_file(file, 1 << 20);
  for (const Access access : {Access::read, Access::write, Access::repair}) {
    EXPECT_THAT([&] { return open(access); }, fails_with(Failure::too_new, "9.1.0"));
  }
  EXPECT_EQ(read_file(file, 1 << 20), before);

  tamper("UPDATE stamp SET oldest_reader = 1");
  EXPECT_EQ(open()->count_events(), 1);
}

TEST_F(SqliteStore, ShutsOutFormat1OnlyOnceThatWouldMisjudgeAnEvent) {
  const log::Event first = claim("first");
  commit(*open(), {first});
  EXPECT_EQ(oldest_reader(), 1);
  commit(
      *open(),
      {writer.write({.type = log::EventType::hold, .links = {{log::Relation::about, first.id}}})});
  EXPECT_EQ(oldest_reader(), 2);
}

TEST_F(SqliteStore, ShutsOutFormat2OnlyForARecordOrARevision) {
  const log::Event first = writer.write(
      {.type = EventType::claim},
      log::Content{.statement = {.text = "a", .metadata = {{"b", true}}, .notes = {{"c", true}}}});
  const log::Event hold =
      writer.write({.type = EventType::hold, .links = {{log::Relation::about, first.id}}});
  for (const log::Event& news :
       {record(kShop, kManual),
        writer.write({.type = EventType::passage},
                     log::Content{.statement = {.space = log::Space{}}}),
        writer.write({.type = EventType::claim, .links = {{log::Relation::revises, first.id}}},
                     log::Content{.statement = {.text = "a"}})}) {
    file = folder / news.id.hex();
    const auto store = open();
    commit(*store, {first});
    EXPECT_EQ(oldest_reader(), 1);
    store->set_policy(belief::Policy::ranked, no_progress);
    EXPECT_EQ(oldest_reader(), 2);
    commit(*store, {news, hold});
    EXPECT_EQ(oldest_reader(), 3);
  }
}

TEST_F(SqliteStore, DropsItsStatementsOnlyBetweenQueries) {
  sqlite::Database database(file, sqlite::Mode::write, {});
  const auto ask_many = [&] {
    for (int number = 0; number < 600; ++number) {
      EXPECT_EQ(database.query("SELECT " + std::to_string(number)).first<int>(), number);
    }
  };
  ask_many();
  auto rows = database.query("VALUES (1), (2)");
  ASSERT_TRUE(rows.next());
  ask_many();
  ASSERT_TRUE(rows.next());
  EXPECT_EQ(rows.integer(0), 2);
}

TEST_F(SqliteStore, AJobDoesNotRaiseTheFormat) {
  const auto store = open();
  const auto transaction = store->begin();
  store->queue().put({.project = kShop, .document = kManual}, "bytes");
  transaction->commit();
  EXPECT_EQ(oldest_reader(), 1);
}

TEST_F(SqliteStore, RefusesAnotherProgramsDatabase) {
  tamper("CREATE TABLE theirs (x)");
  EXPECT_THAT([&] { return open(); }, fails_with(Failure::damaged, "not a sayso store"));
}

TEST_F(SqliteStore, ACopyIsAnotherIncarnation) {
  const std::string original = open()->incarnation();
  EXPECT_EQ(open()->incarnation(), original);
  std::filesystem::copy(file, folder / "copy.db");
  std::filesystem::rename(folder / "copy.db", file);
  EXPECT_NE(open()->incarnation(), original);
}

TEST_F(SqliteStore, NeverWritesToAFileThatWasReplaced) {
  const auto store = open();
  std::filesystem::rename(file, folder / "aside.db");
  write_file(file, "");
  EXPECT_THAT([&] { return store->begin() != nullptr; }, fails_with(Failure::busy, "replaced"));
}

TEST(SharedDisk, IsToldByAFolderAboveOrItsMarker) {
  const TemporaryFolder top;
  const auto sharer = [&](const Path& path) {
    make_private_folder(top / path);
    return shared_through(top / path).value_or("nothing");
  };
  EXPECT_EQ(sharer("Dropbox (Work)/a/b"), "Dropbox");
  EXPECT_EQ(sharer("onedrive - shop/a"), "OneDrive");
  EXPECT_EQ(sharer("Library/Mobile Documents/com~apple~CloudDocs"), "iCloud");
  EXPECT_EQ(sharer("Library/CloudStorage/GoogleDrive-me/a"), "Google Drive");
  make_private_folder(top / "notes/.stfolder");
  EXPECT_EQ(sharer("notes/a"), "Syncthing");
  std::filesystem::create_directory_symlink(top / "notes/a", top / "link");
  EXPECT_EQ(sharer("link"), "Syncthing");
  make_private_folder(top / "home/.dropbox");
  EXPECT_EQ(sharer("home/.sayso"), "nothing");
}

class SharedStore : public SqliteStore {
 protected:
  void share() const { make_private_folder(folder / ".stfolder"); }
  [[nodiscard]] bool has_wal() const {
    sqlite::Database database(file, sqlite::Mode::read, {});
    return uses_wal(database);
  }
  /// Goes on with a copy of the files as they are now, as a crash would leave them.
  void move_to_copy(const Path& name) {
    make_private_folder(folder / name);
    for (const char* part : {"store.db", "store.db-wal", "store.db-journal"}) {
      if (exists(folder / part)) copy_file(folder / part, folder / name / part);
    }
    file = folder / name / "store.db";
  }
};

TEST_F(SharedStore, StartsWithoutAWalAndNeverTakesOneUp) {
  share();
  commit(*open(), {claim("first")});
  std::filesystem::remove(folder / ".stfolder");
  commit(*open(), {claim("second")});
  EXPECT_FALSE(has_wal());
}

TEST_F(SharedStore, OpensWholeWhenItComesWithAWal) {
  const auto original = open();
  commit(*original, {claim("only in the WAL")});
  ASSERT_TRUE(has_wal());
  move_to_copy("Dropbox");

  EXPECT_EQ(open(Access::read)->count_events(), 1);
  commit(*open(), {claim("second")});
  EXPECT_FALSE(has_wal());
  EXPECT_EQ(open(Access::read)->count_events(), 2);
  EXPECT_FALSE(exists(beside(file, "-wal")) || exists(beside(file, "-shm")));
}

TEST_F(SharedStore, LeavesTheWalOnlyWhenItIsAlone) {
  auto other = open();
  share();
  commit(*open(), {claim("first")});
  EXPECT_TRUE(has_wal());
  other.reset();
  EXPECT_EQ(open()->count_events(), 1);
  EXPECT_FALSE(has_wal());
}

TEST_F(SharedStore, IsReadAfterAWriteWasCutShort) {
  share();
  commit(*open(), {claim("first")});
  sqlite::Database cut_short(file, sqlite::Mode::write, {});
  cut_short.script(R"sql(PRAGMA cache_size = 1; BEGIN; DELETE FROM events;
                         INSERT INTO local VALUES ('spills', zeroblob(1000000)))sql");
  move_to_copy("crashed");
  ASSERT_TRUE(exists(beside(file, "-journal")));
  EXPECT_EQ(open(Access::read)->count_events(), 1);
}

}  // namespace

std::unique_ptr<TestSite> new_site() { return std::make_unique<SqliteSite>(); }

std::unique_ptr<Store> new_store() { return open_sqlite_store({}, Access::write, {}); }

}  // namespace sayso::store
