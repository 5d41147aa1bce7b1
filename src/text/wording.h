// What the wording of a claim says about its relation to other claims.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sayso::text {

/// The subject of a text that starts with one: "queue" in "queue: SQS". Labels that could open any
/// sentence ("Note:", "Decision:") are not subjects.
[[nodiscard]] std::optional<std::string> find_subject(std::string_view text);

/// Equal for two spellings of one subject: "Package manager" and "package-manager".
[[nodiscard]] std::string subject_key(std::string_view subject);

/// "SQS instead of RabbitMQ", "switched from RabbitMQ to SQS", "no longer use RabbitMQ".
struct Replacement {
  std::string adopted;  ///< Empty if the text names no successor.
  std::string dropped;
};

[[nodiscard]] std::optional<Replacement> find_replacement(std::string_view text);

/// Whether `newer`, a text in which find_replacement finds something, makes `older` out of date.
/// Errs towards no, since a claim that is wrongly retired is lost to its user.
[[nodiscard]] bool outdates(std::string_view newer, std::string_view older);

}  // namespace sayso::text
