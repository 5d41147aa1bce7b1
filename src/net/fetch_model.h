#pragma once

#include <string_view>

#include "base/files.h"
#include "base/progress.h"

namespace sayso::net {

/// Downloads a model from Hugging Face, or from HF_ENDPOINT, and leaves only its prepared file.
/// Does nothing if a sound one is there. Waits for any other fetch into the same folder.
void fetch_model(std::string_view model, const Path& models_folder, const Progress& progress);

}  // namespace sayso::net
