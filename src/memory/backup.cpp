#include <fmt/format.h>

#include <algorithm>

#include "memory/export.h"
#include "memory/local_only.h"

namespace sayso::memory {
namespace {

/// Without the acts on keys, no event from a person's second machine could be verified.
bool belongs_with(const log::Header& header, const std::vector<ProjectId>& projects) {
  return header.type == log::EventType::enrol || header.type == log::EventType::revoke ||
         std::ranges::count(projects, header.stream.project) > 0;
}

/// Or a restore would quietly lift them.
std::string marks_of(Engine& engine) {
  std::vector<std::string> marked;
  for (const auto& [id, project] : engine.registry().projects()) {
    if (is_local_only(engine, id)) marked.push_back(id.hex());
  }
  return marked.empty() ? "" : fmt::format(R"(,"local_only":["{}"])", fmt::join(marked, R"(",")"));
}

}  // namespace

// Every value is a number, hexadecimal or base64, so none needs escaping.
std::uint64_t export_backup(Engine& engine, const std::optional<std::vector<ProjectId>>& only,
                            const Sink& sink, const Progress& progress) {
  store::Store& store = engine.store();
  const auto snapshot = store.snapshot();
  const auto actor = engine.actor();
  sink(fmt::format(R"({{"type":"backup","format":{},"actor":"{}","at":"{}"{}}})"
                   "\n",
                   kBackupFormat, actor ? actor->hex() : "", format_instant(engine.now()),
                   marks_of(engine)));

  const std::uint64_t total = store.count_events();
  std::uint64_t seen = 0;
  std::uint64_t written = 0;
  store.each_envelope([&](const EventId& /*id*/, const log::Envelope& envelope) {
    progress("exporting", ++seen, total);
    if (only && !belongs_with(log::decode_header(envelope.header), *only)) return;
    const std::string content =
        envelope.content ? fmt::format(R"(,"content":"{}")", to_base64(*envelope.content)) : "";
    sink(fmt::format(R"({{"type":"event","header":"{}","signature":"{}"{}}})"
                     "\n",
                     to_base64(envelope.header), to_base64(envelope.signature.view()), content));
    ++written;
  });
  sink(fmt::format(R"({{"type":"end","events":{}}})"
                   "\n",
                   written));
  return written;
}

}  // namespace sayso::memory
