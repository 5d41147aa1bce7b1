#include "memory/screen.h"

namespace sayso::memory {

std::vector<log::Ground> screen(Writer& /*writer*/, const ProjectId& /*project*/,
                                const CleanDraft& /*draft*/, log::Channel /*channel*/) {
  return {};
}

bool user_has_named(Engine& /*engine*/, const CleanDraft& /*draft*/,
                    const belief::Memory& /*replaced*/) {
  return false;
}

std::optional<std::string> objection_to_passage(Engine& /*engine*/,
                                                const belief::Memory& /*passage*/) {
  return std::nullopt;
}

}  // namespace sayso::memory
