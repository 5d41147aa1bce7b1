#include "base/disk.h"
#include "base/testing.h"
#include "log/testing.h"
#include "store/index.h"
#include "store/queue.h"
#include "store/sqlite_journal.h"
#include "store/sqlite_store.h"

namespace sayso::store {
namespace {

using log::EventType;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

constexpr ProjectId kShop{{1}};
constexpr ProjectId kBlog{{2}};
constexpr log::SourceKey kManual{{1}};
constexpr log::SourceKey kMenu{{2}};

class SqliteStore : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<Store> open(Access access = Access::write) const {
    return open_sqlite_store(file, access, std::chrono::milliseconds{5});
  }

  void tamper(const std::string& sql) const {
    sqlite::Database(file, sqlite::Mode::write, {}).script(sql);
  }

  log::Event claim(const std::string& text, log::Clock clock = {}) {
    return writer.write({.clock = clock, .type = EventType::claim, .channel = log::Channel::user},
                        log::Content{.statement = {.text = text}});
  }

  log::Event record(const ProjectId& project, const log::SourceKey& key) {
    return writer.write(
        {.stream = {.project = project, .lane = log::Lane::passages},
         .type = EventType::passage,
         .channel = log::Channel::import},
        log::Content{
            .statement = {.text = "Manual", .subject_key = "manual", .document = log::Document{}},
            .origin = {.source_key = key}});
  }

  log::Event tombstone(const log::Event& target, log::Channel channel) {
    return writer.write({.stream = target.header.stream,
                         .type = EventType::tombstone,
                         .channel = channel,
                         .links = {{log::Relation::about, target.id}}});
  }

  [[nodiscard]] std::optional<int> oldest_reader() const {
    return sqlite::Database(file, sqlite::Mode::read, {})
        .query("SELECT oldest_reader FROM stamp")
        .first<int>();
  }

  static void commit(Store& store, const std::vector<log::Event>& events) {
    const auto transaction = store.begin();
    for (const log::Event& event : events) transaction->append(event);
    transaction->commit();
  }

  TemporaryFolder folder;
  Path file = folder / "store.db";
  log::TestWriter writer{"a"};
};

TEST_F(SqliteStore, ReadingCreatesNothing) {
  EXPECT_EQ(open(Access::read)->count_events(), 0);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(SqliteStore, WhatIsNotCommittedIsAbandoned) {
  const auto store = open();
  store->begin()->append(writer.write({.type = EventType::hint_path}));
  EXPECT_EQ(store->count_events(), 0);
  EXPECT_TRUE(store->registry().projects().empty());
}

TEST_F(SqliteStore, AWriterKeepsOutWritersButNotReaders) {
  const auto store = open();
  commit(*store, {claim("first")});
  const auto transaction = store->begin();
  transaction->append(claim("second"));
  EXPECT_THAT([&] { return open()->begin() != nullptr; }, fails_with(Failure::busy, "locked"));
  EXPECT_EQ(open(Access::read)->count_events(), 1);
}

TEST_F(SqliteStore, KeepsBothBranchesOfAFork) {
  const log::Event trunk = claim("trunk");
  log::TestWriter copy = writer;
  const log::Event branch =
      copy.write({.type = EventType::claim}, log::Content{.statement = {.text = "b"}});
  const auto store = open();
  commit(*store, {trunk, claim("a"), branch});
  EXPECT_EQ(store->count_memories({.projects = {ProjectId{}}}), 3);
}

TEST_F(SqliteStore, ListsTheTermsThatStartWithAPrefix) {
  std::vector<log::Event> claims{claim("cart cart cat"), claim("cat dog"), claim("cab")};
  for (int count = 0; count < 120; ++count) claims.push_back(claim("car " + std::to_string(count)));
  const auto store = open();
  commit(*store, claims);
  const auto terms = [&](std::string_view prefix, std::size_t most) {
    return store->index().terms({.projects = {ProjectId{}}}, prefix, most);
  };
  using Terms = std::vector<Term>;
  EXPECT_EQ(terms("car", 9), (Terms{{"car", Term::kMostCounted}, {"cart", 1}}));
  EXPECT_EQ(terms("ca", 2), (Terms{{"cab", 1}, {"car", Term::kMostCounted}}));
  EXPECT_EQ(terms("cat", 9), (Terms{{"cat", 2}}));
  EXPECT_EQ(terms("e", 9), Terms{});
}

TEST_F(SqliteStore, TheFarFutureDoesNotMoveTheClock) {
  const log::Clock present{from_unix_ms(1000), 3};
  const auto store = open();
  commit(*store, {claim("now", present), claim("one day", {from_unix_ms(1'000'000'000)})});
  EXPECT_EQ(store->begin()->latest_clock(log::horizon(present.wall)), present);
}

TEST_F(SqliteStore, ErasedContentIsNeverTakenBack) {
  const log::Event secret = claim("The Secret");
  const auto store = open();
  commit(*store, {secret, writer.write({.type = EventType::tombstone,
                                        .channel = log::Channel::user,
                                        .links = {{log::Relation::about, secret.id}}})});
  const auto transaction = store->begin();
  EXPECT_FALSE(transaction->append(secret));
  EXPECT_TRUE(transaction->was_erased({}, "the  secret."));
  EXPECT_FALSE(transaction->was_erased(ProjectId{{1}}, "the secret"));
}

TEST_F(SqliteStore, RefusesALaterFormatAndLeavesItUntouched) {
  commit(*open(), {claim("first")});
  tamper("UPDATE stamp SET format = 5, oldest_reader = 4, written_by = '9.1.0'");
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

TEST_F(SqliteStore, FindsRecordsByKeyOrSubjectAndInNoOtherWay) {
  const log::Event manual = record(kShop, kManual);
  const auto store = open();
  commit(*store, {manual, record(kBlog, kManual), record(kShop, kMenu),
                  writer.write({.type = EventType::claim},
                               log::Content{.statement = {.text = "a", .subject_key = "manual"},
                                            .origin = {.source_key = kManual}})});
  EXPECT_EQ(store->records(kManual).size(), 2);
  EXPECT_EQ(store->records("manual", 9).size(), 3);
  EXPECT_EQ(store->records("manual", 1).size(), 1);
  EXPECT_EQ(store->count_memories({.projects = {kShop}, .form = belief::Form::record}), 2);

  EXPECT_EQ(store->count_memories({.projects = {kShop}}), 0);
  EXPECT_EQ(store->count_memories({.projects = {kShop}, .form = belief::Form::proposal}), 0);
  EXPECT_THAT(store->index().terms({.projects = {kShop}}, "man", 9), IsEmpty());

  commit(*store, {tombstone(manual, log::Channel::automatic)});
  EXPECT_THAT(store->records(kManual), ElementsAre(Field(&belief::Memory::project, kBlog)));
}

TEST_F(SqliteStore, ListsLocalValuesByPrefix) {
  const auto store = open();
  const auto transaction = store->begin();
  for (const char* name : {"key", "key a", "key é", "key gone", "key!", "kez"})
    transaction->set_local(name, std::string("\0\xFF", 2));
  transaction->remove_local("key gone");
  transaction->commit();
  const std::string value("\0\xFF", 2);
  EXPECT_THAT(open(Access::read)->locals("key "),
              ElementsAre(testing::Pair("key a", value), testing::Pair("key é", value)));
}

TEST_F(SqliteStore, SeesAnothersProjectOnceRefreshed) {
  const auto store = open();
  commit(*store, {claim("first")});
  const auto reader = open(Access::read);
  commit(*store, {writer.write({.stream = {.project = kShop}, .type = EventType::hint_path})});
  reader->refresh();
  EXPECT_TRUE(reader->registry().projects().contains(kShop));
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

class JobQueue : public SqliteStore {
 protected:
  Job put(const Job& job, std::string_view upload = "") {
    const auto transaction = store->begin();
    queue.put(job, upload);
    transaction->commit();
    return queue.find(job.project, job.document).value();
  }

  bool update(const Job& job) {
    const auto transaction = store->begin();
    const bool is_there = queue.update(job);
    transaction->commit();
    return is_there;
  }

  /// 0 if there is none.
  std::int64_t next(Stage first, Stage last, std::int64_t ms) {
    return queue.next(first, last, from_unix_ms(ms)).value_or(Job{}).number;
  }

  std::unique_ptr<Store> store = open();
  Queue& queue = store->queue();
};

TEST_F(JobQueue, IsEmptyUntilAJobIsCommitted) {
  {
    const auto abandoned = store->begin();
    queue.remove(kShop, kManual);
    queue.put({.project = kShop, .document = kManual}, "bytes");
  }
  EXPECT_THAT(queue.jobs(), IsEmpty());
  EXPECT_EQ(next(Stage::queued, Stage::dreaming, 0), 0);
  EXPECT_FALSE(update({.number = 1, .stage = Stage::indexing}));
  EXPECT_EQ(queue.upload({.number = 1}), "");
}

TEST_F(JobQueue, KeepsAJobAndItsUploadThroughARebuildWithoutRaisingTheFormat) {
  const std::string upload("%PDF\0\xFF", 6);
  const Job job =
      put({0, kShop, kManual, Stage::extracting, {from_unix_ms(5), 6}, 2, from_unix_ms(7)}, upload);
  store->rebuild(no_progress);
  store->scrub();

  const auto reader = open(Access::read);
  EXPECT_THAT(reader->queue().jobs(),
              ElementsAre(testing::FieldsAre(job.number, kShop, kManual, Stage::extracting,
                                             log::Clock{from_unix_ms(5), 6}, 2, from_unix_ms(7))));
  EXPECT_EQ(reader->queue().upload(job), upload);
  EXPECT_EQ(oldest_reader(), 1);
}

TEST_F(JobQueue, GivesTheOldestUntakenJobOfTheLatestStage) {
  Job first = put({.project = kShop, .document = kManual});
  const Job second = put({.project = kBlog, .document = kManual});
  const Job begun = put({.project = kShop, .document = kMenu, .stage = Stage::indexing});
  EXPECT_EQ(next(Stage::queued, Stage::dreaming, 0), begun.number);
  EXPECT_EQ(next(Stage::queued, Stage::chunking, 0), first.number);

  first.taken_until = from_unix_ms(10);
  EXPECT_TRUE(update(first));
  EXPECT_EQ(next(Stage::queued, Stage::chunking, 9), second.number);
  EXPECT_EQ(next(Stage::queued, Stage::chunking, 10), first.number);
}

TEST_F(JobQueue, TellsAWorkerThatItsJobWasReplaced) {
  Job old = put({.project = kShop, .document = kManual}, "old");
  Job current = put({.project = kShop, .document = kManual}, "new");
  old.stage = Stage::embedding;
  EXPECT_FALSE(update(old));
  EXPECT_EQ(queue.upload(old), "");

  current.stage = Stage::chunking;
  EXPECT_TRUE(update(current));
  EXPECT_EQ(queue.upload(current), "new");
  current.stage = Stage::embedding;
  EXPECT_TRUE(update(current));
  EXPECT_EQ(queue.upload(current), "");
}

TEST_F(JobQueue, LosesAJobWhenItsDocumentIsPurgedButNotWhenAVersionLapses) {
  const log::Event old = record(kShop, kManual);
  const log::Event current = record(kShop, kManual);
  commit(*store, {old});
  const Job job = put({.project = kShop, .document = kManual}, "bytes");
  const Job other = put({.project = kBlog, .document = kManual});
  commit(*store, {current, tombstone(old, log::Channel::automatic)});
  EXPECT_EQ(queue.jobs().size(), 2);

  commit(*store, {tombstone(current, log::Channel::user)});
  EXPECT_THAT(queue.jobs(), ElementsAre(Field(&Job::number, other.number)));
  EXPECT_EQ(queue.upload(job), "");
}

TEST_F(SqliteStore, RefusesAnotherProgramsDatabase) {
  tamper("CREATE TABLE theirs (x)");
  EXPECT_THAT([&] { return open(); }, fails_with(Failure::damaged, "not a sayso store"));
}

TEST_F(SqliteStore, ProjectionsOfAnotherVersionNeedARebuild) {
  const log::Event event = claim("first");
  commit(*open(), {event});
  tamper("UPDATE stamp SET projections = 0; DROP TABLE memories");
  EXPECT_THAT([&] { return open(Access::read); }, fails_with(Failure::damaged, "sayso rebuild"));
  open(Access::repair)->rebuild(no_progress);
  EXPECT_EQ(open(Access::read)->memory(event.id)->statement.text, "first");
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
}  // namespace sayso::store
