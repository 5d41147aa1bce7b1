// The tables of the config file that name a model's server.
#pragma once

#include <map>
#include <string>

#include "memory/settings.h"

namespace sayso::memory {

// Each takes a table's values by name, and throws Failure::invalid if it is not sound.

/// `[endpoint]`
[[nodiscard]] embedding::Endpoint endpoint_from(std::map<std::string, std::string> values,
                                                const Path& config_file);
/// `[inference]`
[[nodiscard]] Inference inference_from(std::map<std::string, std::string> values,
                                       const Path& config_file);

}  // namespace sayso::memory
