#include "survey/survey.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "extract/prose.h"
#include "survey/ecosystems.h"
#include "survey/parts.h"
#include "text/ascii.h"
#include "text/clean.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace sayso::survey {
namespace {

using Strings = std::vector<std::string>;

constexpr std::size_t kMostDocuments = 100;
constexpr std::size_t kDocumentBytes = 1024 * 1024;
constexpr std::size_t kMostReasons = 200;
constexpr std::size_t kMessageBytes = 4096;
constexpr std::size_t kRecentCommits = 15;
constexpr std::size_t kSubjectBytes = 200;

constexpr text::WordList kSourceFolders{"app cmd internal lib pkg src"};
constexpr text::WordList kDocumentFolders{"adr adrs decisions doc docs documentation rfcs"};
/// No agent needs to be told where these are.
constexpr text::WordList kRuleFiles{"AGENTS.md CLAUDE.md GEMINI.md"};
constexpr std::string_view kDocumentNames = "*.md *.markdown *.mdx *.rst *.adoc readme readme.txt";
/// They say little of how to work here, are one person's own, or wait for `sayso trust`.
constexpr std::string_view kPassedOver =
    "*.local.md .env* authors* changelog* changes* code[-_]of[-_]conduct* contributors* copying* "
    "history.* licen[cs]e* news.* notice* release[-_]notes* sayso.md third[-_]party*";

/// Those with a tenth or more of the source files, the most used first.
std::string describe_languages(const Repository& repository) {
  std::map<std::string_view, std::size_t> by_extension;
  for (const std::string_view file : repository.files()) {
    if (file.find('.') != std::string_view::npos) ++by_extension[file.substr(file.rfind('.') + 1)];
  }
  std::multimap<std::size_t, std::string_view, std::greater<>> by_files;
  std::size_t total = 0;
  for (const Known& language : languages()) {
    std::size_t files = 0;
    for (const std::string_view ending : split(language.globs, ' ')) files += by_extension[ending];
    if (files > 0) by_files.emplace(files, language.name);
    total += files;
  }
  Strings names;
  for (const auto& [files, name] : by_files) {
    if (files * 10 >= total) names.emplace_back(name);
  }
  return listed(names);
}

/// "docs/, src/ (api, db), tests/".
std::string describe_layout(const Repository& repository) {
  std::map<std::string_view, Names> folders;
  for (const std::string& file : repository.files()) {
    const std::vector<std::string_view> parts = split(file, '/');
    if (parts.size() < 2 || !is_name(parts[0]) || file.starts_with('.')) continue;
    Names& inside = folders[parts[0]];
    if (parts.size() > 2 && kSourceFolders.contains(parts[0]) && is_name(parts[1])) {
      inside.emplace(parts[1]);
    }
  }
  Strings entries;
  for (const auto& [name, inside] : folders) {
    entries.push_back(inside.empty() ? fmt::format("{}/", name)
                                     : fmt::format("{}/ ({})", name, listed(inside)));
  }
  return listed(entries);
}

/// Those at the top, then those in folders of documents, then the packages' own.
Strings find_documents(const Repository& repository, const Strings& packages) {
  std::multimap<std::ptrdiff_t, std::string> by_depth;
  for (const std::string& file : repository.files()) {
    const std::string folder = folder_of(file);
    const std::string top_folder = text::ascii::lowered(folder.substr(0, folder.find('/')));
    const std::string name = text::ascii::lowered(name_of(file));
    const bool is_placed = folder.empty() || kDocumentFolders.contains(top_folder) ||
                           (folder == ".github" && name.starts_with("contributing")) ||
                           std::ranges::count(packages, folder) > 0;
    if (is_placed && matches(name, kDocumentNames) && !matches(name, kPassedOver)) {
      by_depth.emplace(
          name.starts_with("readme") && folder.empty() ? -1 : std::ranges::count(file, '/'), file);
    }
  }
  Strings documents;
  for (auto& [depth, file] : by_depth) documents.push_back(std::move(file));
  return documents;
}

/// Without the block that `init --rules` writes, or anything that sayso pushed.
std::string without_our_words(std::string document) {
  static const RE2 kBlock("(?ms)^<!-- sayso:begin.*?^<!-- sayso:end[^>]*>");
  RE2::GlobalReplace(&document, kBlock, "");
  return extract::without_injected(document);
}

std::vector<Excerpt> read_documents(Repository& repository, const Strings& documents) {
  std::vector<Excerpt> excerpts;
  std::size_t bytes = 0;
  for (std::size_t index = 0; index < documents.size(); ++index) {
    if (index == kMostDocuments || bytes >= kDocumentBytes) {
      repository.leave_out(fmt::format("{} more documents", documents.size() - index),
                           fmt::format("reading stops at {} of them, or 1 MiB", kMostDocuments));
      break;
    }
    const std::string raw = repository.text(documents[index]);
    if (!text::is_valid_utf8(raw)) {
      repository.leave_out(documents[index], "it is not in UTF-8");
      continue;
    }
    // Cleaned whole, since a secret or a private span could lie across two pieces.
    const std::string whole = text::clean(without_our_words(raw)).text;
    if (whole.empty()) continue;
    bytes += whole.size();
    for (const std::string_view piece : extract::split_passages(whole)) {
      excerpts.push_back({documents[index], std::string(piece)});
    }
  }
  return excerpts;
}

void add_history(std::vector<Commit> commits, Findings& findings) {
  std::string recent;
  for (std::size_t index = 0; index < commits.size(); ++index) {
    Commit& commit = commits[index];
    commit.message = text::prefix(text::clean(commit.message).text, kMessageBytes);
    if (index < kRecentCommits) {
      const std::string subject = commit.message.substr(0, commit.message.find('\n'));
      recent += fmt::format("\n{} {}", format_day(commit.at), text::prefix(subject, kSubjectBytes));
    }
    if (findings.reasons.size() < kMostReasons && gives_reason(commit.message)) {
      findings.reasons.push_back(std::move(commit));
    }
  }
  std::ranges::reverse(findings.reasons);
  if (!recent.empty()) findings.excerpts.push_back({"git log", "Recent commits:" + recent});
}

}  // namespace

std::string Fact::text() const {
  return fmt::format("{}{}{}: {}", subject, folder.empty() ? "" : " in ", folder, value);
}

Findings survey(const Path& folder, const memory::Consent& consent, bool with_passages) {
  consent.require();
  Findings findings{.checkout = memory::find_checkout(folder), .has_passages = with_passages};
  if (memory::is_common_ground(findings.checkout.top)) {
    throw Error(Failure::invalid, findings.checkout.top.string() + " is not one project's folder",
                "run `sayso init` in a project");
  }
  Repository repository(findings.checkout, consent);
  const auto add = [&](Facts facts, const std::string& package) {
    for (Fact& fact : facts) {
      fact.folder = package;
      if (!fact.value.empty()) findings.facts.push_back(std::move(fact));
    }
  };

  const Strings packages = find_packages(repository);
  const Strings documents = find_documents(repository, packages);
  Strings named_documents;
  std::ranges::copy_if(documents, std::back_inserter(named_documents), [](const auto& file) {
    return is_name(file) && !kRuleFiles.contains(file);
  });
  std::vector<Commit> commits = read_history(repository, consent);
  add({{"languages", describe_languages(repository)},
       {"repository layout", describe_layout(repository)},
       {"packages", listed(packages)}},
      "");
  add(describe_package(repository, ""), "");
  add(describe_services(repository, ""), "");
  add(describe_history(repository, commits), "");
  add({{"documentation", listed(named_documents)}}, "");
  for (const std::string& package : packages) {
    add(describe_package(repository, package), package);
    add(describe_services(repository, package), package);
  }
  if (with_passages) {
    findings.excerpts = read_documents(repository, documents);
    add_history(std::move(commits), findings);
  }

  findings.files_read = repository.files_read();
  findings.notices = repository.notices();
  findings.unsure_folders = repository.unsure_folders();
  return findings;
}

}  // namespace sayso::survey
