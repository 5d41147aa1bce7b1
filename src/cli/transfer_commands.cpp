#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <iostream>

#include "cli/call.h"
#include "cli/json.h"
#include "cli/team_commands.h"
#include "cli/terminal.h"
#include "memory/export.h"
#include "memory/import.h"
#include "text/unicode.h"

namespace sayso::cli {
namespace {

using store::Access;

constexpr std::size_t kMostBadLinesShown = 100;

class Import final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.argument("FILE", file_, "JSON Lines of memories, or a backup; - for stdin");
    flags.flag("--trusted", trusted_, "Believe what the rows say of who said them and of pins");
    call.declare_project(flags);
    call.declare_yes(flags);
  }

  Exit run(Call& call) override {
    std::ifstream file;
    const std::uint64_t size = file_ == "-" ? 0 : open(file);
    if (trusted_ && call.caller().is_user())
      call.confirm("Take this file's \"user\" rows as your own words?");

    const memory::ImportReport report = memory::import_lines(
        call.engine(Access::write),
        {.input = file_ == "-" ? std::cin : file,
         .size = size,
         .place = call.place(),
         .caller = call.caller(),
         .trusted = trusted_,
         .approve_restore = [&] { call.confirm("Restore this backup as your own memory?"); },
         .on_bad_line = std::bind_front(&Import::note_bad_line, this),
         .progress = progress_on_stderr()});

    if (report.bad > kMostBadLinesShown) {
      warn(fmt::format("{} more lines were bad", report.bad - kMostBadLinesShown));
    }
    if (!report.ignored_fields.empty()) warn_of_ignored(report.ignored_fields);
    call.wants_json() ? reply({{"added", report.added},
                               {"known", report.known},
                               {"purged", report.purged},
                               {"bad", report.bad},
                               {"errors", errors_}})
                      : print(summary(report));
    return report.bad == 0 ? Exit::ok : Exit::failed;
  }

 private:
  /// Returns the file's size, or 0 for a pipe.
  std::uint64_t open(std::ifstream& file) const {
    if (std::filesystem::is_directory(file_)) {
      throw Error(Failure::invalid, file_ + " is a folder", "give a file of JSON Lines");
    }
    file.open(file_, std::ios::binary);
    if (!file) throw system_failure("open " + file_);
    return std::filesystem::is_regular_file(file_) ? std::filesystem::file_size(file_) : 0;
  }

  void note_bad_line(std::uint64_t line, const Error& error) {
    if (errors_.size() == kMostBadLinesShown) return;
    warn(fmt::format("line {}: {}", line, error.what()));
    errors_.push_back({{"line", line}, {"message", error.what()}});
  }

  void warn_of_ignored(const std::vector<std::string>& fields) const {
    const bool needs_trust =
        std::ranges::count(fields, "by") + std::ranges::count(fields, "pinned") > 0;
    warn(fmt::format(
        "warning: these fields were ignored: {}{}", fmt::join(fields, ", "),
        needs_trust && !trusted_ ? "; `by` and `pinned` count only with --trusted" : ""));
  }

  static std::string summary(const memory::ImportReport& report) {
    std::string text = report.restored_backup ? "Restored " + counted(report.added, "event")
                                              : "Imported " + counted(report.added, "row");
    if (report.known > 0) text += fmt::format("; {} already here", report.known);
    if (report.purged > 0) text += fmt::format("; {} left out as purged", report.purged);
    if (report.bad > 0) text += "; " + counted(report.bad, "bad line");
    return text + ".\n";
  }

  std::string file_;
  bool trusted_ = false;
  Json errors_ = Json::array();
};

class Export final : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.argument("FILE", file_, "Where to write it, in place of stdout");
    flags.flag("--markdown,--md", markdown_,
               "This project's live memories, to read; otherwise a backup of every project");
    team_.declare(flags);
    call.declare_scope(flags);
  }

  Exit run(Call& call) override {
    if (team_.is_asked_for()) {
      if (!file_ && !markdown_ && !call.names_all_projects()) return team_.run(call);
      throw Error(Failure::usage, "--team takes no FILE, --markdown or --all-projects",
                  "leave that out");
    }
    const bool to_file = file_ && *file_ != "-";
    if (call.wants_json() && !to_file) {
      throw Error(Failure::usage, "with --json the export cannot go to stdout too", "name a FILE");
    }
    if (!to_file) {
      write(call, print);
      return Exit::ok;
    }

    call.refuse_own_file(*file_);
    AtomicFile file(*file_);
    const std::uint64_t count = write(call, std::bind_front(&AtomicFile::write, &file));
    file.commit();
    if (call.wants_json()) {
      reply({{"file", *file_}, {markdown_ ? "memories" : "events", count}});
    } else {
      print(fmt::format("Wrote {} to {}.\n",
                        markdown_ ? counted(count, "memory", "memories") : counted(count, "event"),
                        *file_));
    }
    return Exit::ok;
  }

 private:
  std::uint64_t write(Call& call, const memory::Sink& sink) const {
    memory::Engine& engine = call.engine(Access::read);
    const auto snapshot = engine.store().snapshot();
    if (markdown_) return memory::export_markdown(engine, call.scope(engine), sink);

    const auto only =
        call.names_project() ? std::optional(call.scope(engine).visible) : std::nullopt;
    return memory::export_backup(engine, only, sink, progress_on_stderr());
  }

  std::optional<std::string> file_;
  bool markdown_ = false;
  TeamExport team_;
};

}  // namespace

Commands transfer_commands() {
  return {
      {"import", "Add memories from JSON Lines, or restore a backup", "sayso import notes.jsonl",
       make<Import>},
      {"export", "Write a lossless backup, Markdown, or the team file", "sayso export backup.jsonl",
       make<Export>},
      trust_command(),
  };
}

}  // namespace sayso::cli
