// The keys under which any store files events and memories. Changing one needs a new projection
// version.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "belief/memory.h"
#include "log/event.h"

namespace sayso::store {

using Wording = FixedBytes<struct WordingTag, 16>;

[[nodiscard]] Wording wording_of(const ProjectId& project, std::string_view text);
/// Equal for claims that say the same on the same subject, in the same folder, from the same date.
[[nodiscard]] Wording claim_key(const log::Statement& statement);

/// How a claim or passage is found again. It goes when the content is erased.
struct Saying {
  std::optional<Wording> wording;  ///< Not of a restatement.
  std::optional<Wording> claim;    ///< Not of a passage.
  std::optional<std::string_view> subject;
  std::optional<log::SourceKey> source_key;
  std::optional<EventId> restates;
};

[[nodiscard]] std::optional<Saying> saying_of(const log::Event& event);

/// A claim's kind, 0 for a passage, -1 for a proposal and -2 for a record.
[[nodiscard]] int kind_column(const belief::Memory& memory);

/// With repeats.
[[nodiscard]] std::vector<std::string> terms_in(const log::Statement& statement);
/// For `each_term`.
[[nodiscard]] std::string term_list(const std::vector<std::string>& terms);

[[nodiscard]] std::int64_t thread_number(const ProjectId& project, std::string_view thread);
[[nodiscard]] std::optional<std::int64_t> thread_of(const belief::Memory& memory);

/// The bytes of the least and the greatest id that start with these hexadecimal digits.
[[nodiscard]] std::pair<std::string, std::string> ids_starting(std::string_view hex);

[[nodiscard]] std::int64_t big_endian(std::string_view bytes);

}  // namespace sayso::store
