#include "connect/connect.h"

#include <unistd.h>

#include <array>
#include <list>

#include "base/error.h"
#include "connect/claude_code.h"
#include "connect/settings_file.h"

namespace sayso::connect {
namespace {

namespace fs = std::filesystem;

constexpr std::array kHosts{kClaudeCode};

/// The file that a chain of links leads to, whether or not it exists yet.
Path target_of(Path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

void check_ready(const Rewrite& file) {
  if (read_file(file.path, kMaxSettingsBytes) != file.before) {
    throw Error(Failure::busy, file.path.string() + " has just been changed by another program",
                "try again");
  }
  // Renaming a draft over the file would get round its being read-only.
  if (file.before && ::access(file.path.c_str(), W_OK) != 0) {
    throw system_failure("write " + file.path.string());
  }
}

/// Files that are all written out before the first of them takes its place.
class Drafts {
 public:
  void add(const Path& path, const std::optional<std::string>& bytes) {
    if (!bytes) {
      removals_.push_back(target_of(path));
      return;
    }
    const Path target = target_of(path);
    make_private_folder(target.parent_path());
    files_.emplace_back(target).write(*bytes);
  }

  void commit() {
    for (AtomicFile& file : files_) file.commit();
    for (const Path& path : removals_) {
      if (::unlink(path.c_str()) != 0) throw system_failure("remove " + path.string());
    }
  }

 private:
  std::list<AtomicFile> files_;
  std::vector<Path> removals_;
};

std::string describe(const Edit& edit) {
  switch (edit.action) {
    case Edit::Action::add:
      return "+ " + edit.address + ": " + edit.value;
    case Edit::Action::update:
      return "~ " + edit.address + ": " + edit.value;
    case Edit::Action::remove:
      return "- " + edit.address;
  }
  return {};
}

}  // namespace

std::span<const Host> known_hosts() { return kHosts; }

const Host& host_named(std::string_view name) {
  std::string names;
  for (const Host& host : kHosts) {
    if (host.name == name) return host;
    names.append(names.empty() ? "" : ", ").append(host.name);
  }
  throw Error(Failure::usage, "no agent is called " + std::string(name), "choose from: " + names);
}

State state_of(const Host& host, const Machine& machine) {
  if (!host.is_installed(machine)) return State::absent;
  if (host.plan_disconnect(machine).changes.empty()) return State::disconnected;
  return host.plan_connect(machine).changes.empty() ? State::connected : State::outdated;
}

std::string_view name_of(State state) {
  switch (state) {
    case State::absent:
      return "absent";
    case State::disconnected:
      return "disconnected";
    case State::outdated:
      return "outdated";
    case State::connected:
      return "connected";
  }
  return {};
}

std::string_view name_of(Edit::Action action) {
  switch (action) {
    case Edit::Action::add:
      return "add";
    case Edit::Action::update:
      return "update";
    case Edit::Action::remove:
      return "remove";
  }
  return {};
}

std::string describe(const Plan& plan) {
  std::string text;
  for (const FileChange& change : plan.changes) {
    text += change.settings.path.string();
    if (!change.settings.before) text += " (new)";
    if (!change.settings.after) text += " (deleted, as it holds nothing else)";
    text += '\n';
    for (const Edit& edit : change.edits) text += "  " + describe(edit) + '\n';
  }
  return text;
}

void apply(const Plan& plan) {
  for (const FileChange& change : plan.changes) check_ready(change.settings);

  Drafts drafts;
  for (const auto& [settings, edits, copy, receipt, removes_folder] : plan.changes) {
    if (copy) drafts.add(*copy, settings.before);
    if (receipt.after != receipt.before) drafts.add(receipt.path, receipt.after);
    drafts.add(settings.path, settings.after);
  }
  drafts.commit();

  for (const FileChange& change : plan.changes) {
    if (change.removes_folder) ::rmdir(change.settings.path.parent_path().c_str());
  }
}

}  // namespace sayso::connect
