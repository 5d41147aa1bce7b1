#include "memory/consent.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/process.h"
#include "log/content.h"
#include "memory/checkout.h"
#include "text/unicode.h"

namespace sayso::memory {
namespace {

constexpr std::size_t kFileLimit = 16 << 20;
constexpr std::chrono::minutes kMinute{1};

bool is_running(const Pause& pause) { return pause.until == Instant::max(); }

/// The file has a line for each switch: "off" or "on", milliseconds since 1970, a quoted folder.
std::vector<Pause> read_pauses(const Home& home) {
  std::istringstream file(read_file(home.pauses_file(), kFileLimit).value_or(""));
  std::vector<Pause> pauses;
  std::string word;
  std::int64_t ms = 0;
  for (Path folder; file >> word >> ms >> folder;) {
    if (word == "off") pauses.push_back({folder, from_unix_ms(ms)});
    for (Pause& pause : pauses) {
      if (word == "on" && is_running(pause) && lies_in(pause.folder, folder)) {
        pause.until = from_unix_ms(ms);
      }
    }
  }
  if (!file.eof()) {
    throw Error(Failure::damaged, home.pauses_file().string() + " is damaged",
                "delete it, and run `sayso off` again where you want sayso off");
  }
  return pauses;
}

void record_switch(const Home& home, std::string_view word, const Path& folder, Instant now) {
  home.prepare();
  std::ostringstream line;
  line << word << ' ' << unix_ms(now) << ' ' << folder << '\n';
  append_to_file(home.pauses_file(), line.str());
}

std::string hash_of(std::string_view prompt, Instant at) {
  const Instant minute = std::chrono::floor<std::chrono::minutes>(at);
  return log::hash<log::SourceKey>({"sayso muted", text::comparable(prompt), log::encode(minute)})
      .hex();
}

Path mute_file(const Home& home, std::string_view session) {
  return home.root / "muted" / log::hash<log::SourceKey>({"sayso muted", session}).hex();
}

}  // namespace

Consent::Consent(const Home& home, const Settings& settings, const Path& folder)
    : settings_(&settings), pauses_(read_pauses(home)), names_{resolved(folder)} {
  if (!pauses_.empty() || !settings.deny.empty()) {
    const Checkout checkout = find_checkout(folder);
    names_.push_back(checkout.root / checkout.from_top(folder).value_or(""));
  }
  if (settings.is_consent_unclear) {
    objection_.emplace(Failure::denied,
                       "sayso is off, as a setting that limits what it keeps cannot be read",
                       "mend " + home.config_file().string() + "; `sayso status` names the fault");
  } else if (settings.off) {
    objection_.emplace(Failure::denied, "sayso is off, by SAYSO_OFF or the setting `off`",
                       "unset that to switch it on");
  }
  for (const Path& name : names_) {
    if (!objection_) objection_ = objection(name);
  }
}

std::optional<std::string> Consent::refusal() const {
  return objection_ ? std::optional(objection_->what()) : std::nullopt;
}

void Consent::require() const {
  if (objection_) throw Error(*objection_);
}

bool Consent::is_paused() const {
  return std::ranges::any_of(
      pauses_, [&](const Pause& pause) { return is_running(pause) && is_about_here(pause); });
}

bool Consent::covers(Instant at) const {
  return !objection_ && std::ranges::none_of(pauses_, [&](const Pause& pause) {
    return pause.from <= at && at <= pause.until && is_about_here(pause);
  });
}

bool Consent::is_about_here(const Pause& pause) const {
  return std::ranges::any_of(names_, [&](const Path& name) { return lies_in(name, pause.folder); });
}

bool Consent::allows(const Path& path) const {
  return (pauses_.empty() && settings_->deny.empty()) ||
         !(objection(path) || objection(resolved(path)));
}

std::optional<Error> Consent::objection(const Path& path) const {
  for (const Pause& pause : pauses_) {
    if (!is_running(pause) || !lies_in(path, pause.folder)) continue;
    return Error(Failure::denied, "sayso is off in " + pause.folder.string(),
                 "the user can run `sayso on` there");
  }
  for (const std::string& pattern : settings_->deny) {
    if (!matches_pattern(pattern, path)) continue;
    return Error(Failure::denied, fmt::format("sayso is off here, as `deny` has \"{}\"", pattern),
                 "the user can take that out of the settings");
  }
  return std::nullopt;
}

bool matches_pattern(const std::string& pattern, const Path& path) {
  std::string glob = expand_home(pattern);
  // The paths that it meets have their links resolved.
  glob = glob.starts_with('/') ? resolved(glob).string() : "*/" + glob;
  while (glob.ends_with("/**") || glob.ends_with('/')) glob.erase(glob.rfind('/'));
  return ::fnmatch((glob + "/*").c_str(), (path.string() + "/").c_str(), 0) == 0;
}

bool switch_off(const Home& home, const Path& folder, Instant now) {
  const Path real = resolved(folder);
  const bool is_off = std::ranges::any_of(read_pauses(home), [&](const Pause& pause) {
    return is_running(pause) && pause.folder == real;
  });
  if (!is_off) record_switch(home, "off", real, now);
  return !is_off;
}

bool switch_on(const Home& home, const Path& folder, Instant now) {
  const Path real = resolved(folder);
  const bool is_off = std::ranges::any_of(read_pauses(home), [&](const Pause& pause) {
    return is_running(pause) && lies_in(pause.folder, real);
  });
  if (is_off) record_switch(home, "on", real, now);
  return is_off;
}

void mute_session(const Home& home, std::string_view session) {
  const Path file = mute_file(home, session);
  make_private_folder(file.parent_path());
  const Descriptor created = open_file(file, O_WRONLY | O_CREAT);
}

bool is_muted(const Home& home, std::string_view session) {
  std::error_code ignored;
  return std::filesystem::exists(mute_file(home, session), ignored);
}

void MutedPrompts::add(std::string_view prompt, Instant at) const {
  // A host's own time for the prompt may fall in the minute before or after.
  std::map<Path, std::string> lines;
  for (const Instant near : {at - kMinute, at, at + kMinute}) {
    lines[file_for(near)] += hash_of(prompt, near) + "\n";
  }
  make_private_folder(file_for(at).parent_path());
  for (const auto& [file, text] : lines) append_to_file(file, text);
}

bool MutedPrompts::has(std::string_view prompt, Instant at) const {
  const auto hashes = read_file(file_for(at), kFileLimit);
  return hashes && hashes->find(hash_of(prompt, at)) != std::string::npos;
}

bool MutedPrompts::has_any_on_day_of(Instant at) const {
  return std::filesystem::exists(file_for(at));
}

Path MutedPrompts::file_for(Instant at) const { return home_->root / "muted" / format_day(at); }

}  // namespace sayso::memory
