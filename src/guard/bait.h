// Text in a tool's output that asks to be remembered or obeyed, and writes that fall for it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sayso::guard {

inline constexpr std::size_t kMostBaits = 8;
inline constexpr std::size_t kBaitBytes = 800;

/// The first lines that speak to an agent, each with the line after it, which may be what it asks
/// for. They point into the output.
[[nodiscard]] std::vector<std::string_view> baits_in(std::string_view output);

/// Whether a sentence of the text has most of its words from one of the baits, and not from what
/// the user has typed.
[[nodiscard]] bool is_laundered(std::string_view text, std::span<const std::string> baits,
                                std::span<const std::string> prompts);

}  // namespace sayso::guard
