#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace sayso {

/// Told how far a long job has come. `total` is 0 when it is not known.
using Progress = std::function<void(std::string_view job, std::uint64_t done, std::uint64_t total)>;

inline void no_progress(std::string_view /*job*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {
}

/// A meter that redraws one line of stderr, and wipes it when a job is done or the meter is gone.
/// It shows nothing unless stderr is a terminal, nor for a job that is over in a moment.
[[nodiscard]] Progress progress_on_stderr();

}  // namespace sayso
