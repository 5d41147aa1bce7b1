#include "memory/staleness.h"

namespace sayso::memory {

std::vector<log::Sighting> sight(const Draft& /*draft*/) { return {}; }

std::vector<std::string> why_stale(Engine& /*engine*/, const belief::Memory& /*memory*/) {
  return {};
}

}  // namespace sayso::memory
