// What must hold however a session is cut up or met again. The rest is tested through the program.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>
#include <span>

#include "base/testing.h"
#include "capture/harvest.h"
#include "capture/spool.h"

namespace sayso::capture {
namespace {

using transcripts::Position;
using transcripts::Step;
using Type = Step::Type;

const Instant kStart = from_unix_ms(1'700'000'000'000);

std::vector<Step> any_session() {
  auto steps = *rc::gen::resize(
      12, rc::gen::container<std::vector<Step>>(rc::gen::elementOf(std::vector<Step>{
              {Type::prompt, "why is the cart slow?"},
              {Type::prompt, "add a discount field"},
              {Type::prompt, "From now on, use pnpm for installs."},
              {Type::reply, "The cart is read twice."},
              {Type::reply, "Done. [[mem decision: totals are kept in cents]]"},
              {Type::summary, "## Goal\nA quick cart.\n## Errors\nA timeout in the gateway."},
              {Type::summary, "## Goal\nDiscounts."},
              {Type::edit, "cart.py"},
              {Type::edit, "total.py"},
          })));
  Instant at = kStart;
  for (Step& step : steps) step.at = at += std::chrono::seconds{1};
  return steps;
}

/// A store in which one session is harvested. A step's position is its index.
class Farm {
 public:
  void take(const std::vector<Step>& steps, Position from, Position end) {
    const auto part = std::span(steps).subspan(from, end - from);
    Yield yield;
    memory::Writer writer(engine_);
    Meanings meanings(writer.engine());
    Harvest harvest(writer, meanings, session_, yield);
    harvest.take({.steps = {part.begin(), part.end()}, .end = end}, from);
    harvest.finish();
    writer.commit();
  }

  /// Without digests, which alone depend on where the steps were cut.
  std::multiset<std::string> contents() {
    std::multiset<std::string> contents;
    for (const belief::Memory& memory : memories()) {
      if (memory.kind() == log::Kind::session) continue;
      contents.insert(memory.statement.text + std::to_string(memory.attestations.size()) +
                      std::to_string(memory.lead().origin.generation.value_or(0)));
    }
    return contents;
  }

  std::vector<belief::Memory> memories() {
    return engine_.store().memories({.projects = memory::all_projects(engine_).visible},
                                    store::Order::newest, 100);
  }

 private:
  TemporaryFolder folder_;
  memory::Engine engine_{
      {.root = folder_ / "home"}, {.model = "none"}, {.access = store::Access::write}};
  Session session_{"claude", "one", {"shop", folder_.path()}};
};

RC_GTEST_PROP(Harvest, GivesTheSameMemoriesInPartsAsWholeAndNoMoreASecondTime, ()) {
  const std::vector<Step> steps = any_session();
  const auto cut = *rc::gen::inRange<Position>(0, steps.size() + 1);
  Farm whole;
  whole.take(steps, 0, steps.size());
  Farm parts;
  parts.take(steps, 0, cut);
  parts.take(steps, cut, steps.size());
  RC_ASSERT(parts.contents() == whole.contents());

  const std::size_t count = whole.memories().size();
  whole.take(steps, cut, steps.size());
  RC_ASSERT(whole.memories().size() == count);
  RC_ASSERT(whole.contents() == parts.contents());
}

RC_GTEST_PROP(Digest, GoesOnFromItsStatement,
              (const std::vector<std::string>& requests, const std::string& reply,
               const std::vector<std::string>& files)) {
  Digest digest;
  for (const std::string& request : requests) digest.add_request(request);
  for (const std::string& file : files) digest.add_file(file);
  digest.add_reply(reply);
  RC_ASSERT(Digest(digest.statement()) == digest);
}

RC_GTEST_PROP(Haul, SurvivesItsEncoding, (const std::string& text, const std::string& folder)) {
  const Haul haul{.session = {"codex", text, {std::nullopt, folder}},
                  .findings = {{log::Channel::user, "directive", kStart, {.text = text}}},
                  .steps = any_session(),
                  .transcript = folder};
  const Haul decoded = decode_haul(encode(haul));
  RC_ASSERT(decoded.session.id == text);
  RC_ASSERT(decoded.transcript.native() == folder);
  RC_ASSERT(decoded.findings.at(0).statement == haul.findings[0].statement);
  RC_ASSERT(decoded.steps == haul.steps);
}

RC_GTEST_PROP(Haul, IsDecodedOrRefusedWhenDamaged, (char byte)) {
  std::string bytes = encode({.session = {"codex", "one", {}}, .steps = any_session()});
  bytes[*rc::gen::inRange<std::size_t>(0, bytes.size())] = byte;
  try {
    RC_ASSERT(encode(decode_haul(bytes)).size() <= bytes.size() + 8);
  } catch (const Error& error) {
    RC_ASSERT(error.failure() == Failure::damaged);
  }
}

}  // namespace
}  // namespace sayso::capture
