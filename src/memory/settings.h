#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/platform.h"
#include "embedding/endpoint_settings.h"

namespace sayso::store {
class Remote;
}

namespace sayso::memory {

inline constexpr std::string_view kNoModel = "none";
/// As the setting `model`, this stands for the table `[endpoint]`.
inline constexpr std::string_view kEndpointModel = "endpoint";

[[nodiscard]] std::string default_model();
[[nodiscard]] std::string default_reranker();

/// What a table `[projects.NAME]` may set for one project.
struct ProjectSettings {
  std::optional<bool> passages;
};

/// A chat model that takes facts from documents. docs/profiles.md describes each field.
struct Inference {
  embedding::Endpoint server;
  std::string prompt_file;
  std::size_t daily_tokens = 1'000'000;
};

/// docs/settings.md describes each.
struct Settings {
  /// In place of the home's store. Only a command line gives it, so no hook ever has one.
  std::shared_ptr<const store::Remote> remote_store;

  std::string model = default_model();
  std::string reranker = default_reranker();
  /// In place of the model's own.
  std::optional<std::string> query_prefix;
  std::optional<std::string> passage_prefix;
  /// Only ever from the file, and used only if `model` is kEndpointModel.
  std::optional<embedding::Endpoint> endpoint;
  /// Only ever from the file.
  std::optional<Inference> inference;

  std::size_t card_tokens = 600;
  std::size_t small_store_tokens = 1500;
  std::size_t subagent_tokens = 250;
  std::size_t recall_tokens = 300;
  std::size_t recall_items = 3;
  std::size_t hook_deadline_ms = 1000;
  bool mask_personal_data = false;
  bool background = true;
  bool daily_gc = true;
  bool debug = false;

  bool off = false;
  bool capture = true;
  std::vector<std::string> deny;
  bool passages = true;
  std::size_t passage_days = 0;
  std::size_t passage_megabytes = 500;
  std::size_t output_days = 14;
  std::size_t output_megabytes = 100;
  std::vector<std::string> categories;
  bool enforce_categories = false;

  /// A command and its arguments, among which "{}" stands for a WAV file.
  std::vector<std::string> transcriber;
  std::size_t extractor_seconds = 600;
  std::size_t extractor_megabytes = 4096;

  /// By name, as text::comparable gives it.
  std::map<std::string, ProjectSettings> projects;

  /// A setting that limits what is kept was given and could not be read. Then `off` is true.
  bool is_consent_unclear = false;
  /// About each bad or unknown setting, which was then ignored.
  std::vector<std::string> warnings;

  [[nodiscard]] bool keeps_passages(std::string_view project) const;
};

/// "true", "on", "yes" or "1", or their opposites, in any letter case.
[[nodiscard]] std::optional<bool> parse_yes_or_no(std::string_view written);

/// SAYSO_<NAME> in the environment, over the file, over the defaults. Never fails.
[[nodiscard]] Settings load_settings(
    const Path& config_file, const std::vector<std::string>& variables = environment_names());

}  // namespace sayso::memory
