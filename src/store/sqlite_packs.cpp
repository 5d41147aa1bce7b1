#include "store/sqlite_packs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "store/sqlite_journal.h"
#include "store/sqlite_schema.h"

namespace sayso::store {
namespace {

namespace fs = std::filesystem;

/// Up to so many memories, a hook reads the tables in a millisecond or two.
constexpr std::uint64_t kMostUnpacked = 4096;
/// Each changed memory is looked up for every query. Past the second number, the oldest are found
/// only as they were, until the shelf is packed again.
constexpr std::size_t kChangesToRepack = 32;
constexpr std::size_t kMostChangesKept = 128;

constexpr std::string_view kInfix = "-pack-";

std::string ledger_name(Shelf shelf) { return fmt::format("pack {}", shelf); }

}  // namespace

std::optional<SqlitePacks::Ledger> SqlitePacks::ledger_of(Shelf shelf) {
  const auto bytes = local_value(database_, ledger_name(shelf));
  if (!bytes || bytes->size() < sizeof(PackStamp)) return std::nullopt;
  Ledger ledger{.changed = std::vector<Key>((bytes->size() - sizeof(PackStamp)) / sizeof(Key))};
  std::memcpy(&ledger.stamp, bytes->data(), sizeof(PackStamp));
  std::copy_n(bytes->data() + sizeof(PackStamp), ledger.changed.size() * sizeof(Key),
              reinterpret_cast<char*>(ledger.changed.data()));
  return ledger;
}

void SqlitePacks::keep(Shelf shelf, const Ledger& ledger) {
  const std::string bytes =
      std::string(bytes_of<PackStamp>({&ledger.stamp, 1})).append(bytes_of<Key>(ledger.changed));
  // Not REPLACE, whose savepoint would make the keyword index write a segment for each row.
  database_.run("DELETE FROM local WHERE name = ?", ledger_name(shelf));
  database_.run("INSERT INTO local VALUES (?, ?)", ledger_name(shelf), sqlite::Blob{bytes});
}

void SqlitePacks::note_change(Shelf shelf, Ledger ledger, Key key) {
  ++ledger.stamp.changes;
  ledger.changed.push_back(key);
  if (ledger.changed.size() > kMostChangesKept) ledger.changed.erase(ledger.changed.begin());
  keep(shelf, ledger);
}

void SqlitePacks::note_addition(Shelf shelf, Key key) {
  auto ledger = ledger_of(shelf);
  if (!ledger) return;
  if (key <= ledger->stamp.through) {
    note_change(shelf, std::move(*ledger), key);
  } else {
    ++ledger->stamp.additions;
    keep(shelf, *ledger);
  }
}

void SqlitePacks::note_new_vectors(Shelf shelf, Key key) {
  auto ledger = ledger_of(shelf);
  if (ledger && key <= ledger->stamp.through) note_change(shelf, std::move(*ledger), key);
}

void SqlitePacks::forget_all() { database_.run("DELETE FROM local WHERE name GLOB 'pack *'"); }

Path SqlitePacks::file_of(Shelf shelf) const {
  return beside(database_.file(), fmt::format("{}{:08x}", kInfix, shelf));
}

std::optional<Packed> SqlitePacks::open(Shelf shelf) try {
  auto ledger = ledger_of(shelf);
  // On a network, mapped pages may vanish.
  if (!ledger || !uses_wal(database_)) return std::nullopt;
  auto pack = std::make_shared<const Pack>(file_of(shelf));
  const PackStamp& then = pack->stamp();
  const PackStamp& now = ledger->stamp;
  if (then.epoch != now.epoch || then.through > now.through || then.additions > now.additions ||
      then.changes > now.changes) {
    return std::nullopt;
  }
  std::vector<Key>& changed = ledger->changed;
  const auto missed = std::min<std::uint64_t>(now.changes - then.changes, changed.size());
  changed.erase(changed.begin(), changed.end() - static_cast<std::ptrdiff_t>(missed));
  return Packed{std::move(pack), now.additions - then.additions, std::move(changed)};
} catch (const Error& error) {
  if (error.failure() == Failure::busy) throw;
  if (error.failure() == Failure::damaged) discard(shelf);
  return std::nullopt;
}

void SqlitePacks::discard(Shelf shelf) const {
  std::error_code read_only;
  fs::remove(file_of(shelf), read_only);
}

void SqlitePacks::discard_damaged() {
  for (const Shelf shelf : with_ledgers()) {
    try {
      Pack(file_of(shelf)).verify_all();
    } catch (const Error& error) {
      if (error.failure() == Failure::damaged) discard(shelf);
    }
  }
}

void SqlitePacks::discard_all() { remove_files(false); }

void SqlitePacks::remove_files(bool only_drafts) {
  if (database_.file().empty()) return;
  const std::string mark = database_.file().filename().string().append(kInfix);
  const std::size_t finished_size = file_of(0).filename().native().size();
  for (const auto& entry : fs::directory_iterator(fs::absolute(database_.file()).parent_path())) {
    const std::string name = entry.path().filename();
    if (name.find(mark) != std::string::npos && (!only_drafts || name.size() > finished_size)) {
      fs::remove(entry.path());
    }
  }
}

std::vector<Shelf> SqlitePacks::with_ledgers() {
  return database_
      .query("SELECT CAST(substr(name, 6) AS INTEGER) FROM local WHERE name GLOB 'pack *'")
      .all<Shelf>();
}

bool SqlitePacks::is_outgrown(Shelf shelf) {
  const auto packed = open(shelf);
  return !packed || packed->added >= kMostUnpacked || packed->changed.size() >= kChangesToRepack;
}

bool SqlitePacks::any_is_outgrown() {
  return std::ranges::any_of(with_ledgers(), [this](Shelf shelf) { return is_outgrown(shelf); }) &&
         uses_wal(database_);
}

std::vector<Shelf> SqlitePacks::due() {
  if (!uses_wal(database_)) return {};
  std::vector<Shelf> shelves = with_ledgers();
  const std::string others = fmt::format(
      "SELECT shelf FROM outlines WHERE shelf >= 0 AND shelf NOT IN ({}) GROUP BY shelf "
      "HAVING count(*) >= ?",
      fmt::join(shelves, ","));
  for (const Shelf shelf : database_.query(others, kMostUnpacked).all<Shelf>())
    shelves.push_back(shelf);
  std::erase_if(shelves, [this](Shelf shelf) { return !is_outgrown(shelf); });
  return shelves;
}

std::optional<Descriptor> SqlitePacks::try_lock() {
  auto lock = sayso::try_lock(beside(database_.file(), "-packing"));
  if (lock) remove_files(true);
  return lock;
}

PackStamp SqlitePacks::take_stock(Shelf shelf) {
  const sqlite::Atomic snapshot(database_, sqlite::Mode::read);
  PackStamp counted = stamp(shelf).value_or(PackStamp{});
  auto totals = database_.query(
      "SELECT count(*), 1 + sum(length) / count(*) FROM outlines WHERE shelf = ?", shelf);
  if (totals.next()) {
    counted.base_size = totals.integer(0) - static_cast<std::int64_t>(counted.additions);
    counted.mean_length = std::max<std::uint64_t>(totals.get<std::uint64_t>(1), 1);
  }
  return counted;
}

void SqlitePacks::announce(Shelf shelf) {
  // Counted first, so that no writer waits for it.
  const PackStamp counted = take_stock(shelf);
  sqlite::Atomic atomic(database_, sqlite::Mode::write);
  Ledger ledger = ledger_of(shelf).value_or(Ledger{.stamp = {.epoch = std::random_device{}()}});
  ledger.stamp.base_size = counted.base_size;
  ledger.stamp.mean_length = counted.mean_length;
  ledger.stamp.through =
      std::max(ledger.stamp.through,
               database_.query("SELECT max(row) FROM outlines").first<Key>().value_or(0));
  keep(shelf, ledger);
  atomic.commit();
}

std::optional<PackStamp> SqlitePacks::stamp(Shelf shelf) {
  const auto ledger = ledger_of(shelf);
  return ledger ? std::optional(ledger->stamp) : std::nullopt;
}

}  // namespace sayso::store
