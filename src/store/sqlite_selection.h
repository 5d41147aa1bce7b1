#pragma once

#include <string>

#include "store/selection.h"

namespace sayso::store {

/// A condition on the table `memories`. It holds only numbers and hexadecimal ids.
[[nodiscard]] std::string where(const Selection& selection);
[[nodiscard]] std::string in_projects(const std::vector<ProjectId>& projects);

[[nodiscard]] int kind_column(const belief::Memory& memory);

}  // namespace sayso::store
