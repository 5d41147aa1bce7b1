#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "library/desk.h"

// An engine serves one thread at a time, so requests take turns with a few.

namespace sayso::api {

/// Each has engines of its own, so that a search never waits for a write, nor the gate for either.
enum class Use : std::uint8_t { checking, reading, writing };

/// An engine that is opened anew whenever it would otherwise be of no more use.
class LastingEngine {
 public:
  /// It takes up the models of `lender`.
  LastingEngine(const memory::Engine& lender, store::Access access)
      : lender_(lender), access_(access) {}

  /// It knows of all that has been committed.
  [[nodiscard]] memory::Engine& refreshed();

 private:
  const memory::Engine& lender_;
  store::Access access_;
  std::unique_ptr<memory::Engine> engine_;
  std::string incarnation_;
};

class Engines {
 public:
  /// Creates the store if there is none, and opens the models.
  Engines(const memory::Home& home, const memory::Settings& settings);

  /// For a thread that keeps one to itself.
  [[nodiscard]] LastingEngine make_own() { return {lender_, store::Access::write}; }

  /// Waits for an engine, and has it for as long as it lives. A reader sees one state of the store.
  class Loan {
   public:
    Loan(Engines& engines, Use use);

    [[nodiscard]] memory::Engine& engine() const { return engine_; }

   private:
    std::shared_ptr<LastingEngine> lent_;
    memory::Engine& engine_;
    std::unique_ptr<store::Snapshot> snapshot_;
  };

 private:
  struct Pool {
    std::mutex mutex;
    std::condition_variable has_idle;
    std::vector<std::unique_ptr<LastingEngine>> idle;
  };

  /// Its deleter puts it back.
  [[nodiscard]] std::shared_ptr<LastingEngine> lend(Use use);

  memory::Engine lender_;
  std::array<Pool, 3> pools_;
};

struct BorrowedDesk {
  BorrowedDesk(Engines& engines, Use use, const access::Key& key)
      : loan(engines, use), desk{loan.engine(), key} {}

  Engines::Loan loan;
  library::Desk desk;
};

}  // namespace sayso::api
