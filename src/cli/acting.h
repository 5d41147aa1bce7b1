// The commands that take one memory by its id.
#pragma once

#include <string>

#include "cli/call.h"
#include "cli/json.h"
#include "cli/show.h"
#include "cli/terminal.h"

namespace sayso::cli {

inline constexpr const char* kIdHelp = "The memory's id, or its first four or more digits";

/// A command that only reads it, now or in the past.
class ReadingOneMemory : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.argument("ID", id_, kIdHelp);
    call.declare_vantage(flags);
    call.declare_scope(flags);
  }

 protected:
  [[nodiscard]] const std::string& id() const { return id_; }

 private:
  std::string id_;
};

class OnOneMemory : public Command {
 public:
  void declare(Flags& flags, Call& call) override {
    flags.argument("ID", id_, kIdHelp);
    call.declare_project(flags);
    call.declare_yes(flags);
  }

 protected:
  [[nodiscard]] const std::string& id() const { return id_; }

 private:
  std::string id_;
};

/// A command that does one of the acts, and shows the memory as it then stands.
template <auto Act>
class Acting final : public OnOneMemory {
 public:
  Exit run(Call& call) override {
    memory::Engine& engine = call.engine(store::Access::write);
    const recall::Entry entry = Act(engine, call.scope_for_ids(engine), call.caller(), id());
    call.wants_json() ? reply(to_json(entry)) : print(show(entry));
    return Exit::ok;
  }
};

}  // namespace sayso::cli
