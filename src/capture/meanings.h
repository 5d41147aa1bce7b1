// The vectors of the claims in a session, made before the store is locked for them.
#pragma once

#include <map>
#include <string>

#include "capture/haul.h"
#include "memory/draft.h"

namespace sayso::capture {

class Meanings {
 public:
  explicit Meanings(memory::Engine& engine) : engine_(engine) {}

  /// Embeds a directive or a marker. Fixes and digests are left to the background.
  void prepare(const Finding& finding, const memory::Place& place);
  /// Embeds those that are in a step.
  void prepare(const transcripts::Step& step, const memory::Place& place);

  /// Gives a draft its vectors, and makes them now if they were not prepared.
  void give(memory::CleanDraft& draft, const memory::Place& place);

 private:
  memory::Engine& engine_;
  std::map<std::string, store::Windows> by_wording_;
};

}  // namespace sayso::capture
