#include "memory/preview.h"

#include <algorithm>
#include <set>

#include "memory/entries.h"
#include "store/refold.h"

namespace sayso::memory {
namespace {

using recall::Entry;

std::vector<Entry> touched_after(Engine& engine, const std::function<void(Writer&)>& act) {
  Writer writer(engine);
  act(writer);
  writer.transaction().fold();
  std::vector<Entry> entries;
  std::set<EventId> seen;
  for (const log::Event& appended : writer.appended()) {
    for (const log::Event& event :
         store::gather_cluster(engine.store(), engine.registry(), appended.id, seen)) {
      auto entry = find_entry(engine, event.id);
      if (entry && entry->memory.id == event.id && entry->memory.form != belief::Form::proposal) {
        entries.push_back(std::move(*entry));
      }
    }
  }
  return entries;
}

}  // namespace

std::string summary(const Change& change) {
  const auto& [before, after] = change;
  std::string words = after.memory.id.short_hex();
  if (before.status != after.status)
    words.append(" becomes ").append(belief::name_of(after.status));
  if (before.author == after.author) return words;
  return words + (before.status == after.status ? " is then by " : ", by ") + after.author;
}

std::vector<Change> preview(Engine& engine, const std::function<void(Writer&)>& act) {
  std::vector<Change> changes;
  for (Entry& after : touched_after(engine, act)) {
    auto before = find_entry(engine, after.memory.id);
    if (before && (before->status != after.status || before->author != after.author)) {
      changes.push_back({std::move(*before), std::move(after)});
    }
  }
  std::ranges::sort(changes, std::greater{},
                    [](const Change& change) { return change.before.memory.lead().position; });
  return changes;
}

}  // namespace sayso::memory
