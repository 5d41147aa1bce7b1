// What the conformance suite needs of a database. Each store's test program defines the two
// functions, and links the suite.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/testing.h"
#include "log/testing.h"
#include "store/sqlite_store.h"
#include "store/table_store.h"

namespace sayso::store {

/// Where there is no store yet.
class TestSite {
 public:
  virtual ~TestSite() = default;

  /// With next to no patience.
  [[nodiscard]] virtual std::unique_ptr<TableStore> open(Access access) const = 0;
  virtual void tamper(const std::string& sql) const = 0;
};

// Each may do away with what an earlier call gave.
[[nodiscard]] std::unique_ptr<TestSite> new_site();
/// As quick as can be.
[[nodiscard]] std::unique_ptr<Store> new_store();

inline constexpr ProjectId kShop{{1}};
inline constexpr ProjectId kBlog{{2}};
inline constexpr log::SourceKey kManual{{1}};
inline constexpr log::SourceKey kMenu{{2}};

/// A fixture's ways to make events.
class EventMaker {
 protected:
  log::Event claim(const std::string& text, log::Clock clock = {}) {
    return writer.write(
        {.clock = clock, .type = log::EventType::claim, .channel = log::Channel::user},
        log::Content{.statement = {.text = text}});
  }

  log::Event record(const ProjectId& project, const log::SourceKey& key) {
    return writer.write(
        {.stream = {.project = project, .lane = log::Lane::passages},
         .type = log::EventType::passage,
         .channel = log::Channel::import},
        log::Content{
            .statement = {.text = "Manual", .subject_key = "manual", .document = log::Document{}},
            .origin = {.source_key = key}});
  }

  log::Event tombstone(const log::Event& target, log::Channel channel) {
    return writer.write({.stream = target.header.stream,
                         .type = log::EventType::tombstone,
                         .channel = channel,
                         .links = {{log::Relation::about, target.id}}});
  }

  static void commit(Store& store, const std::vector<log::Event>& events) {
    const auto transaction = store.begin();
    for (const log::Event& event : events) transaction->append(event);
    transaction->commit();
  }

  log::TestWriter writer{"a"};
};

class AnyStore : public testing::Test, protected EventMaker {
 protected:
  [[nodiscard]] std::unique_ptr<TableStore> open(Access access = Access::write) const {
    return site->open(access);
  }
  void tamper(const std::string& sql) const { site->tamper(sql); }

  std::unique_ptr<TestSite> site = new_site();
};

}  // namespace sayso::store
