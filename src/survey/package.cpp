#include <fmt/format.h>

#include <algorithm>

#include "survey/ecosystems.h"
#include "survey/parts.h"
#include "text/ascii.h"
#include "text/word_list.h"

namespace sayso::survey {
namespace {

using Strings = std::vector<std::string>;

constexpr std::size_t kMostPackages = 50;

/// A manifest below one of these is there to be shown or tested, and is no part of the product.
constexpr text::WordList kSamples{
    "__fixtures__ __tests__ bench benchmarks contrib demo demos doc docs example examples fixture "
    "fixtures playground sample samples template templates test testdata tests tutorial"};

bool may_be_package(const std::string& folder) {
  return is_name(folder) && std::ranges::none_of(split(folder, '/'), [](std::string_view part) {
           return part.starts_with('.') || kSamples.contains(text::ascii::lowered(part));
         });
}

/// Whether the folder has a manifest that stands by itself.
bool is_in(const Repository& repository, const std::string& folder, const Ecosystem& ecosystem) {
  if (repository.find(folder, ecosystem.manifests).empty()) return false;
  for (std::string above = folder; !ecosystem.nests && !above.empty();) {
    above = folder_of(above);
    if (!repository.find(above, ecosystem.manifests).empty()) return false;
  }
  return true;
}

/// Of several managers' lock files, the one that was committed last is the one in use.
const Manager* latest_of(const Repository& repository, const std::string& folder,
                         const std::vector<const Manager*>& managers) {
  const auto committed = [&](const Manager* manager) {
    Strings arguments{"log", "-1", "--no-show-signature", "--format=%ct", "--"};
    std::ranges::move(repository.find(folder, manager->sign.files), std::back_inserter(arguments));
    const std::string seconds = repository.git(arguments).value_or("");
    return std::pair(seconds.size(), seconds);
  };
  const bool is_declared = !managers.front()->sign.path.empty();
  return is_declared || managers.size() == 1 ? managers.front()
                                             : std::ranges::max(managers, {}, committed);
}

void append(Strings& items, Strings more) { std::ranges::move(more, std::back_inserter(items)); }

/// One ecosystem, as one folder uses it.
class Usage {
 public:
  Usage(Repository& repository, std::string folder, const Ecosystem& ecosystem)
      : repository_(repository),
        folder_(std::move(folder)),
        ecosystem_(ecosystem),
        tasks_(find_names(repository, folder_, ecosystem.tasks.names)) {
    find_manager();
  }

  [[nodiscard]] bool only_runs_tasks() const { return ecosystem_.name.empty(); }

  /// "Node.js >=20".
  [[nodiscard]] std::string platform() const {
    for (const Probe& probe : ecosystem_.version) {
      for (const std::string& written : look(repository_, folder_, probe)) {
        const Strings versions =
            captures(written, R"(((?:[>~^=]{1,2} ?)?\d{1,4}(?:\.\d{1,4}){0,2}))");
        if (!versions.empty()) return fmt::format("{} {}", ecosystem_.name, versions.front());
      }
    }
    return std::string(ecosystem_.name);
  }

  /// Empty if a folder above has the say.
  [[nodiscard]] std::string manager() const {
    return std::string(is_managed_above_ ? "" : manager_.name);
  }

  [[nodiscard]] Fact tasks() const {
    const std::string how = fmt::format(" (run as `{}`)", expand(ecosystem_.tasks.command, "NAME"));
    return {.subject = std::string(ecosystem_.tasks.subject),
            .value = tasks_.empty() ? "" : listed(tasks_) + how,
            .files = files()};
  }

  /// Its manifests, and the files that list its tasks.
  [[nodiscard]] Strings files() const {
    Strings files = repository_.find(folder_, ecosystem_.manifests);
    for (const Probe& probe : ecosystem_.tasks.names) {
      append(files, repository_.find(folder_, probe.files));
    }
    return files;
  }

  /// In backquotes, or empty.
  [[nodiscard]] std::string command(const JobNames& job) const {
    const std::string command = find_command(job);
    return command.empty() ? "" : "`" + command + "`";
  }

 private:
  void find_manager() {
    std::string up;
    for (std::string folder = folder_;; folder = folder_of(folder), up += "../") {
      std::vector<const Manager*> found;
      for (const Manager& manager : ecosystem_.managers) {
        if (!look(repository_, folder, manager.sign).empty()) found.push_back(&manager);
      }
      if (!found.empty()) {
        adopt(*latest_of(repository_, folder, found), up);
        return;
      }
      if (folder.empty()) break;
    }
    if (!look(repository_, folder_, ecosystem_.fallback.sign).empty()) {
      adopt(ecosystem_.fallback, "");
    }
  }

  void adopt(const Manager& manager, const std::string& up) {
    manager_ = manager;
    is_managed_above_ = !up.empty();
    run_ = manager.run;
    if (is_managed_above_ && run_.starts_with("./")) run_.replace(0, 2, up);
  }

  [[nodiscard]] std::string find_command(const JobNames& job) const {
    for (const std::string_view task : split(job.tasks, ' ')) {
      if (tasks_.contains(std::string(task))) return expand(ecosystem_.tasks.command, task);
    }
    if (job.job == Job::install && !manager_.install.empty()) {
      return std::string(is_managed_above_ ? "" : manager_.install);
    }
    for (const Custom& custom : ecosystem_.customs) {
      if (custom.job != job.job) continue;
      if (custom.sign.files.empty()) return expand(custom.command, "");
      const Strings found = look(repository_, folder_, custom.sign);
      if (!found.empty()) return expand(custom.command, is_name(found[0]) ? found[0] : "NAME");
    }
    return "";
  }

  [[nodiscard]] std::string expand(std::string_view command, std::string_view name) const {
    return fmt::format(fmt::runtime(command), fmt::arg("run", run_), fmt::arg("name", name));
  }

  Repository& repository_;
  std::string folder_;
  const Ecosystem& ecosystem_;
  Names tasks_;
  Manager manager_;
  bool is_managed_above_ = false;
  std::string run_;
};

void add_unless_empty(Strings& items, std::string item) {
  if (!item.empty()) items.push_back(std::move(item));
}

Fact describe_job(const std::vector<Usage>& usages, const JobNames& job) {
  Fact fact{.subject = std::string(job.subject), .kind = log::Kind::procedure};
  Strings commands;
  for (const Usage& usage : usages) {
    std::string command = usage.command(job);
    if (command.empty()) continue;
    commands.push_back(std::move(command));
    append(fact.files, usage.files());
    if (usage.only_runs_tasks()) break;
  }
  fact.value = listed(commands);
  return fact;
}

void add_frameworks(const Names& dependencies, Strings& stack) {
  for (const Known& framework : frameworks()) {
    if (std::ranges::any_of(dependencies, [&](const std::string& dependency) {
          return matches(text::ascii::lowered(dependency), framework.globs);
        })) {
      stack.emplace_back(framework.name);
    }
  }
}

std::string list_present(const Repository& repository, const std::string& folder,
                         std::span<const Known> things) {
  Strings names;
  for (const Known& thing : things) {
    if (!repository.find(folder, thing.globs).empty()) names.emplace_back(thing.name);
  }
  return listed(names);
}

}  // namespace

std::vector<std::string> find_packages(Repository& repository) {
  std::set<std::pair<std::ptrdiff_t, std::string>> folders;
  for (const std::string& file : repository.files()) {
    folders.emplace(std::ranges::count(file, '/'), folder_of(file));
  }
  Strings packages;
  for (const auto& depth_and_folder : folders) {
    const std::string& folder = depth_and_folder.second;
    const auto makes_package = [&](const Ecosystem& each) {
      return !each.name.empty() && is_in(repository, folder, each);
    };
    if (!may_be_package(folder) || std::ranges::none_of(ecosystems(), makes_package)) continue;
    if (packages.size() == kMostPackages) {
      repository.leave_out("some packages", fmt::format("there are more than {}", kMostPackages));
      break;
    }
    packages.push_back(folder);
  }
  return packages;
}

Facts describe_package(Repository& repository, const std::string& folder) {
  Strings stack;
  Strings managers;
  Strings manifests;
  Names dependencies;
  Names dev_dependencies;
  std::vector<Usage> usages;
  for (const Ecosystem& ecosystem : ecosystems()) {
    const bool is_anywhere = ecosystem.manifests.empty();
    if (!is_anywhere && !is_in(repository, folder, ecosystem)) continue;
    const Usage& usage = usages.emplace_back(repository, folder, ecosystem);
    add_unless_empty(stack, usage.platform());
    add_unless_empty(managers, usage.manager());
    append(manifests, repository.find(folder, ecosystem.manifests));
    dependencies.merge(find_names(repository, folder, ecosystem.dependencies));
    dev_dependencies.merge(find_names(repository, folder, ecosystem.dev_dependencies));
  }
  Names all = dependencies;
  all.insert(dev_dependencies.begin(), dev_dependencies.end());
  add_frameworks(all, stack);

  Facts facts{{.subject = "stack", .value = listed(stack), .files = manifests},
              {"package manager", listed(managers)}};
  for (const JobNames& job : jobs()) facts.push_back(describe_job(usages, job));
  for (const Usage& usage : usages) facts.push_back(usage.tasks());
  facts.insert(
      facts.end(),
      {{.subject = "dependencies", .value = listed(dependencies), .files = manifests},
       {.subject = "dev dependencies", .value = listed(dev_dependencies), .files = manifests},
       {"tooling", list_present(repository, folder, tools())},
       {"CI service", list_present(repository, folder, ci_services())},
       {"deployment config", list_present(repository, folder, deployments())}});
  return facts;
}

}  // namespace sayso::survey
