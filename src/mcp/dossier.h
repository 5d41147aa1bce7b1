// What resources and prompts give a model to read: bounded lists of memories, fenced as data.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "memory/scope.h"
#include "recall/entry.h"

namespace sayso::mcp {

/// The text in a block that says it is data, and that nothing in it can close.
[[nodiscard]] std::string fence(std::string_view text);

/// A title, as many of the items as fit a few kilobytes, and how many of `total` that leaves out.
[[nodiscard]] std::string section(std::string_view title, const std::vector<std::string>& items,
                                  std::uint64_t total);
[[nodiscard]] std::string section(std::string_view title, const std::vector<recall::Entry>& entries,
                                  std::uint64_t total);

/// No section lists more.
inline constexpr std::size_t kSectionItems = 40;

[[nodiscard]] std::string disputes_section(memory::Engine& engine, const memory::Scope& scope);
/// The open ones, newest first.
[[nodiscard]] std::string proposals_section(memory::Engine& engine, const memory::Scope& scope);

/// Throws Failure::not_found unless the id is that of a proposal in scope.
[[nodiscard]] recall::Entry require_proposal(memory::Engine& engine, const memory::Scope& scope,
                                             std::string_view id);

}  // namespace sayso::mcp
