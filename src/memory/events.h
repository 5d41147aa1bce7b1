// The log read event by event, for the jobs that must miss nothing that the fold leaves out.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "memory/engine.h"
#include "text/period.h"

namespace sayso::memory {

/// In order of arrival. Nothing may be appended meanwhile.
void each_event(Engine& engine, const std::function<void(const log::Event&)>& visit);

[[nodiscard]] bool is_in(const log::Event& event, const std::vector<ProjectId>& projects);
/// Whether it is a claim, passage or proposal that has not been erased.
[[nodiscard]] bool says_something(const log::Event& event);

struct Field {
  std::string_view name;
  std::string_view text;
  /// It identifies something, and so is not masked as personal data.
  bool is_key = false;
};

/// Every text in it that is not empty. They last as long as the content does.
[[nodiscard]] std::vector<Field> fields_of(const log::Content& content);

/// Where and when events came from, as someone typed it. An empty condition lets all through.
struct Provenance {
  /// A channel's name, or a source up to the end of any of its words.
  std::string source;
  /// Its id, or a start of it that no other session has.
  std::string session;
  std::string agent;
  std::string since;
  std::string until;
};

/// Tells whether something has a provenance.
class ProvenanceTest {
 public:
  /// Throws Failure::usage for a date that cannot be read, or a session that could be two.
  ProvenanceTest(Engine& engine, const Provenance& provenance);

  [[nodiscard]] bool admits(const log::Origin& origin, log::Channel channel, Instant at) const;

 private:
  [[nodiscard]] bool has_source(std::string_view source) const;

  std::string source_, session_, agent_;
  text::Period period_{Instant::min(), Instant::max()};
};

}  // namespace sayso::memory
