#include "memory/endpoint_table.h"

#include <fmt/format.h>

#include <charconv>

#include "base/error.h"
#include "base/process.h"
#include "text/ascii.h"

namespace sayso::memory {
namespace {

class Table {
 public:
  Table(std::string_view name, std::map<std::string, std::string> values, Path config_file)
      : name_(name), values_(std::move(values)), config_file_(std::move(config_file)) {}

  std::string text(const char* name) {
    asked_.emplace_back(name);
    auto entry = values_.extract(name);
    return entry ? entry.mapped() : "";
  }

  /// From the config file's folder.
  std::string path(const char* name) {
    const std::string written = text(name);
    return written.empty() ? "" : (config_file_.parent_path() / expand_home(written)).string();
  }

  void number(const char* name, std::size_t& number, std::size_t most) {
    const bool is_given = values_.contains(name);
    const std::string value = text(name);
    if (!is_given) return;
    const auto [stop, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    if (error != std::errc{} || *stop != '\0' || number < 1 || number > most) {
      throw refusal(fmt::format("its {} must be a whole number from 1 to {}", name, most));
    }
  }

  embedding::Endpoint server() {
    return {text("url"), text("model"), text("key_variable"), path("key_file")};
  }

  /// For when all has been read.
  void check(const embedding::Endpoint& server) const {
    if (!values_.empty()) {
      throw refusal(fmt::format("it cannot set {:.40}, only {} and {}", values_.begin()->first,
                                fmt::join(asked_.begin(), asked_.end() - 1, ", "), asked_.back()));
    }
    const auto starts = [&](std::string_view scheme) {
      return text::ascii::starts_with_any_case(server.url, scheme);
    };
    if (!starts("http://") && !starts("https://"))
      throw refusal("give it a url that starts with http:// or https://");
    if (server.model.empty()) throw refusal("give it the name of a model");
  }

 private:
  [[nodiscard]] Error refusal(const std::string& next_step) const {
    return {Failure::invalid, fmt::format("[{}] in {} is ignored", name_, config_file_.string()),
            next_step};
  }

  std::string_view name_;
  std::map<std::string, std::string> values_;
  Path config_file_;
  std::vector<std::string_view> asked_;
};

}  // namespace

embedding::Endpoint endpoint_from(std::map<std::string, std::string> values,
                                  const Path& config_file) {
  Table table("endpoint", std::move(values), config_file);
  embedding::Endpoint endpoint = table.server();
  table.number("dimensions", endpoint.dimensions, 8192);
  table.number("batch", endpoint.batch, 2048);
  table.number("timeout_ms", endpoint.timeout_ms, 600'000);
  table.check(endpoint);
  return endpoint;
}

Inference inference_from(std::map<std::string, std::string> values, const Path& config_file) {
  Table table("inference", std::move(values), config_file);
  Inference inference{.server = table.server(), .prompt_file = table.path("prompt_file")};
  inference.server.timeout_ms = 120'000;
  table.number("daily_tokens", inference.daily_tokens, 1'000'000'000'000);
  table.number("timeout_ms", inference.server.timeout_ms, 3'600'000);
  table.check(inference.server);
  return inference;
}

}  // namespace sayso::memory
