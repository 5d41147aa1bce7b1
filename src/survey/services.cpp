#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "survey/parts.h"
#include "text/ascii.h"

namespace sayso::survey {
namespace {

namespace ascii = text::ascii;

constexpr std::size_t kMostFilesOfAKind = 8;
constexpr std::string_view kComposeFiles =
    "compose.y*ml compose.*.y*ml docker-compose*.y*ml docker/compose*.y*ml "
    "docker/docker-compose*.y*ml .devcontainer/*compose*.y*ml";
constexpr std::string_view kEnvFiles = ".env .env[.-]* [!.]*.env env.example env.sample";

std::vector<std::string> first_few(Repository& repository, const std::string& folder,
                                   std::string_view globs) {
  std::vector<std::string> files = repository.find(folder, globs);
  const std::size_t kept = std::min(files.size(), kMostFilesOfAKind);
  for (const std::string& file : std::span(files).subspan(kept)) {
    repository.leave_out(file, fmt::format("only {} such files are read", kMostFilesOfAKind));
  }
  files.resize(kept);
  return files;
}

/// "db (postgres:16, port 5432)". Its environment, command and labels may hold secrets.
std::string describe_service(const Node& service) {
  // The host's side of "127.0.0.1:8080:80" or "${PORT:-8080}:80".
  constexpr std::string_view kHostPort = R"((?:^|:-?)(\d{1,5}(?:-\d{1,5})?)\}?:[\d-]+(?:/\w+)?$)";
  std::vector<std::string> details;
  for (const Node* image : service.select("image")) {
    const std::string without_digest = image->value.substr(0, image->value.find('@'));
    if (is_name(without_digest)) details.push_back(without_digest);
  }
  std::string ports;
  for (const Node* port : service.select("ports/*")) ports += port->value + "\n";
  for (const Node* port : service.select("ports/*/published")) ports += port->value + ":0\n";
  for (const std::string& port : captures(ports, kHostPort)) details.push_back("port " + port);
  return details.empty() ? service.key : fmt::format("{} ({})", service.key, listed(details));
}

Fact describe_compose_file(Repository& repository, const std::string& file, std::string name) {
  Names services;
  for (const Node* service : repository.document(file).select("services/*")) {
    if (is_name(service->key)) services.insert(describe_service(*service));
  }
  return {.subject = "services of " + std::move(name), .value = listed(services), .files = {file}};
}

/// The last line of a key that was pasted without quotes can end in "=" too.
bool looks_like_a_variable(std::string_view name) {
  constexpr std::size_t kLongestSingleWord = 12;
  const bool is_one_case =
      std::ranges::none_of(name, ascii::is_lower) || std::ranges::none_of(name, ascii::is_upper);
  const bool has_parts = name.find('_') != std::string_view::npos;
  return is_name(name) && (is_one_case ? has_parts || name.size() <= kLongestSingleWord
                                       : name.find("__") != std::string_view::npos);
}

}  // namespace

Names variable_names(std::string_view text) {
  // Each match takes in the whole value, over many lines if it is quoted, armoured or continued.
  constexpr std::string_view kAssignment =
      R"(^[ \t]*(?:export[ \t]+)?([A-Za-z_]\w*)[ \t]*=[ \t]*)"
      R"((?:"(?s:[^"\\]|\\.?)*(?:"|\z)|'[^']*(?:'|\z)|`[^`]*(?:`|\z))"
      R"(|-----BEGIN(?s:.*?)(?:-----END|\z)|(?:.*\\\n)*.*))";
  Names names;
  std::ranges::copy_if(captures(text, kAssignment), std::inserter(names, names.end()),
                       looks_like_a_variable);
  return names;
}

Facts describe_services(Repository& repository, const std::string& folder) {
  Facts facts;
  for (const std::string& file : first_few(repository, folder, kComposeFiles)) {
    const std::string name = file.substr(prefix_of(folder).size());
    if (is_name(name)) facts.push_back(describe_compose_file(repository, file, name));
  }
  const auto list = [&](const Probe& probe) {
    return listed(find_names(repository, folder, {probe}));
  };
  constexpr std::string_view kImageFiles = "Dockerfile Containerfile";
  facts.push_back(
      {"Docker base images",
       list({kImageFiles, "", R"((?i)^FROM +(?:--\S+ +)?([\w./-]+:[\w.-]+)(?:[@\s]|$))"})});
  Names ports;
  for (const std::string& line :
       look(repository, folder, {kImageFiles, "", "(?i)^EXPOSE( [^#\n]*)"})) {
    std::ranges::move(captures(line, R"( (\d{1,5})\b)"), std::inserter(ports, ports.end()));
  }
  facts.push_back({"Docker ports", listed(ports)});
  facts.push_back({"Procfile processes", list({"Procfile Procfile.dev", "", R"(^([\w-]+):)"})});

  Names variables;
  for (const std::string& file : first_few(repository, folder, kEnvFiles)) {
    variables.merge(variable_names(repository.text(file)));
  }
  facts.push_back({"environment variables", listed(variables)});
  return facts;
}

}  // namespace sayso::survey
