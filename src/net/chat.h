#pragma once

#include <memory>

#include "library/outside.h"
#include "memory/settings.h"

namespace sayso::net {

/// The OpenAI-compatible server that the settings name, or null if they name none.
[[nodiscard]] std::unique_ptr<const library::ChatModel> chat_model_of(
    const memory::Settings& settings);

}  // namespace sayso::net
