#include "store/selection.h"

#include <algorithm>

namespace sayso::store {

bool Selection::admits(const belief::Memory& memory) const {
  using belief::Form;
  return std::ranges::count(projects, memory.project) > 0 &&
         (form ? memory.form == form : memory.statement.is_searchable()) &&
         (!kind || (memory.form == Form::claim && memory.kind() == kind)) &&
         (!live_at || memory.is_live(*live_at)) &&
         (!retired_by || memory.live_until() <= *retired_by) && (!held_only || is_held(memory)) &&
         (!test || test(memory));
}

bool is_held(const belief::Memory& memory) {
  if (memory.held) return !memory.forgotten && !memory.retracted;
  return memory.challenges && !memory.superseded;
}

}  // namespace sayso::store
