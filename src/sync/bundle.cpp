#include "sync/bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <istream>

#include "sync/door.h"
#include "sync/folders.h"
#include "sync/outbox.h"
#include "sync/pass.h"
#include "sync/tidying.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::sync {
namespace {

constexpr std::string_view kMagic = "sayso bundle ";
/// A frame's length, in hexadecimal.
constexpr std::size_t kLengthDigits = 8;

struct Cover {
  std::vector<ProjectId> projects;
  /// Of the one project, in a bundle for members.
  std::string name;
  Envelopes credentials;
  /// Binds the pages to this bundle.
  Pin number;

  static void fields(auto& self, auto field) {
    field(1, self.projects);
    field(2, self.name);
    field(3, self.credentials);
    field(4, self.number);
  }
};

struct Frame {
  Pass pass;
  std::string body;

  static void fields(auto& self, auto field) {
    field(1, self.pass);
    field(2, self.body);
  }
};

std::string first_line() { return fmt::format("{}{}\n", kMagic, kProtocol); }

std::string digits_of(std::size_t length) { return fmt::format("{:0{}x}", length, kLengthDigits); }

std::string route_of(std::uint64_t frame) { return fmt::format("bundle {}", frame); }

Error broken(const char* how) {
  return {Failure::damaged, std::string("the bundle ") + how, "copy it again, as a binary file"};
}

std::uint64_t write_bundle(Engine& engine, const Reach& reach, std::string name,
                           const memory::Sink& sink) {
  const Self self = self_of(engine);
  const auto snapshot = engine.store().snapshot();
  const Cover cover{reach.projects(), std::move(name), credentials_of(engine, self.actor),
                    log::random<Pin>()};
  std::uint64_t frames = 0;
  const auto write = [&](const std::string& body) {
    const std::string frame =
        log::encode(Frame{Pass::make(self, cover.number, route_of(frames++), body), body});
    sink(digits_of(frame.size()) + frame);
  };
  sink(first_line());
  write(log::encode(cover));
  std::uint64_t events = 0;
  Page page{.rest = all_ranges(engine, reach)};
  do {
    page = read_page(engine, reach, std::move(page.rest));
    events += page.events.size();
    write(log::encode(page));
  } while (!page.rest.empty());
  return events;
}

class Reader {
 public:
  explicit Reader(std::istream& file) : file_(file) {
    if (const std::string line = read(first_line().size()); line != first_line()) {
      if (!line.starts_with(kMagic)) {
        throw Error(Failure::invalid, "the file is no bundle",
                    "make one with `sayso bundle export`");
      }
      if (line.ends_with('\r')) throw broken("has had its line ends changed");
      throw Error(Failure::too_new, "the bundle is from a later release", "upgrade sayso");
    }
    const Frame frame = read_frame();
    cover = log::decode<Cover>(frame.body);
    sender = frame.pass.sender;
    check(frame);
  }

  Page next_page() {
    const Frame frame = read_frame();
    check(frame);
    return log::decode<Page>(frame.body);
  }

  Cover cover;
  Peer sender;

 private:
  std::string read(std::size_t size) {
    std::string bytes(size, '\0');
    bytes.resize(file_.read(bytes.data(), static_cast<std::streamsize>(size)).gcount());
    return bytes;
  }

  Frame read_frame() {
    const std::string digits = read(kLengthDigits);
    if (digits.size() < kLengthDigits) throw broken("is cut short");
    const std::size_t size = std::strtoul(digits.c_str(), nullptr, 16);
    if (size > kMostMessageBytes || digits != digits_of(size)) throw broken("is damaged");
    const std::string bytes = read(size);
    if (bytes.size() < size) throw broken("is cut short");
    try {
      return log::decode<Frame>(bytes);
    } catch (const Error&) {
      throw broken("is damaged");
    }
  }

  void check(const Frame& frame) try {
    if (log::encode(frame.pass.sender) != log::encode(sender)) throw broken("has two senders");
    frame.pass.check(cover.number, route_of(frames_++));
    frame.pass.check_body(frame.body);
  } catch (const Error&) {
    throw broken("is not as its sender signed it");
  }

  std::istream& file_;
  std::uint64_t frames_ = 0;
};

}  // namespace

std::uint64_t export_bundle(Engine& engine, const ProjectId& project, const memory::Sink& sink) {
  require_shareable(engine, project);
  const auto listings = shared_projects(engine);
  const std::string name = engine.registry().name(project);
  if (!listings.contains(project) || !engine.registry().projects().at(project).has_team()) {
    throw Error(Failure::denied, name + " is not shared with a team",
                "admit someone with `sayso member add`");
  }
  return write_bundle(engine, Reach(engine, project, listings.at(project)), name, sink);
}

std::uint64_t export_own_bundle(Engine& engine, const memory::Sink& sink) {
  return write_bundle(engine, Reach(engine, self_of(engine).actor), "", sink);
}

Unbundled import_bundle(Engine& engine, const Caller& caller, std::istream& file,
                        const Approval& approve, const Progress& progress) {
  Reader reader(file);
  const Cover& cover = reader.cover;
  const ActorId& sender = reader.sender.actor;
  std::ignore = self_of(engine);
  if (!is_current(engine, reader.sender, cover.credentials)) {
    throw Error(Failure::denied, "the bundle was signed with a key that has been revoked",
                "ask for a new one");
  }

  Unbundled result{.name = text::one_line(text::clean(cover.name).text)};
  if (is_mine(engine, sender)) {
    follow_own_machine(engine, cover.projects);
  } else if (cover.name.empty() || cover.projects.size() != 1) {
    throw Error(Failure::denied, "the bundle is for its sender's own machines",
                "ask for one that is made without --as-me");
  } else if (const ProjectId& project = cover.projects.front();
             std::ranges::count(Reach(engine, sender).projects(), project) == 0) {
    const auto& members = engine.registry().members(project);
    if (members.contains(sender) && !members.at(sender).role()) {
      throw Error(Failure::denied, "the bundle's sender has been removed from the project",
                  "take one from a member");
    }
    require_shareable(engine, project);
    caller.require_user("take up a project");
    approve(result.name);
    Writer writer(engine);
    expect_project(writer, project, result.name, sender, std::nullopt);
    writer.commit();
    result.new_project = project;
  }

  for (Page page{.rest = {{}}}; !page.rest.empty();) {
    page = reader.next_page();
    result.received += receive(engine, sender, Delivery::brought, open_all(page.events));
    progress("receiving", result.received.taken + result.received.known, 0);
  }
  tidy_up(engine);
  return result;
}

}  // namespace sayso::sync
