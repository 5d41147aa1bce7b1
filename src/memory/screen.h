// The guard at the doors: what it holds of the writes that no user made.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "guard/judge.h"
#include "memory/draft.h"
#include "memory/writer.h"

namespace sayso::memory {

/// The grounds for holding a claim or proposal that came through a channel below the user's.
[[nodiscard]] std::vector<log::Ground> screen(Writer& writer, const ProjectId& project,
                                              const CleanDraft& draft, log::Channel channel);

/// Those of the grounds that lie in its words alone.
[[nodiscard]] std::vector<log::Ground> screen_words(const log::Content& content,
                                                    log::Channel channel,
                                                    const guard::Meaning& meaning);
/// For `screen_words`. The engine and the draft must outlive it.
[[nodiscard]] guard::Meaning meaning_of(Engine& engine, const ProjectId& project,
                                        const CleanDraft& draft);

/// Whether the user has just named the value that an agent's draft gives in place of theirs.
[[nodiscard]] bool user_has_named(Engine& engine, const CleanDraft& draft,
                                  const belief::Memory& replaced);

/// Why a passage must not be pushed, if it must not.
[[nodiscard]] std::optional<std::string> objection_to_passage(Engine& engine,
                                                              const belief::Memory& passage);

}  // namespace sayso::memory
