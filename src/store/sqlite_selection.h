#pragma once

#include <string>

#include "store/selection.h"
#include "store/sqlite.h"

namespace sayso::store {

/// A condition on the table `memories`. It holds only parameters, numbers and hexadecimal ids.
[[nodiscard]] std::string where(const Selection& selection);
/// Binds the parameters of `where`, which must be the query's next. With them, one prepared
/// statement serves every project at any time.
[[nodiscard]] sqlite::Query selecting(sqlite::Query query, const Selection& selection);
[[nodiscard]] std::string in_projects(const std::vector<ProjectId>& projects);

}  // namespace sayso::store
