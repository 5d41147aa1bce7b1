#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "memory/activity.h"
#include "memory/faults.h"
#include "memory/scope.h"
#include "memory/serving.h"

namespace sayso::memory {

struct Counts {
  /// Live ones.
  std::uint64_t claims = 0;
  std::uint64_t passages = 0;
  std::uint64_t held = 0;
  /// Superseded, expired, forgotten or not yet valid.
  std::uint64_t history = 0;
};

struct StoreStatus {
  std::string project;
  /// In the project, with global ones.
  Counts here;
  Counts everywhere;
  std::uint64_t projects = 0;
  std::uint64_t events = 0;
  /// Items of `sayso review`, in the project.
  std::uint64_t waiting = 0;
  belief::Policy policy{};
};

struct ModelStatus {
  std::string name;
  Path file;
  /// Why search goes by keyword alone. Empty if it goes by meaning too.
  std::string keyword_reason;
  std::string kernel;
  /// Memories that have no vector yet.
  std::uint64_t backlog = 0;
  std::string reranker;
  /// Why search does without it. Empty if it is used.
  std::string no_reranker_reason;
};

/// The chat model that takes facts from documents, and its meter.
struct InferenceStatus {
  std::string model;
  std::uint64_t tokens_today = 0;
  std::uint64_t daily_tokens = 0;
};

struct Status {
  /// Or the name of a remote store.
  Path store_file;
  bool store_exists = false;
  std::uint64_t store_bytes = 0;
  bool is_remote = false;
  /// Of all that is in sayso's home, and of the models among or beside that.
  std::uint64_t disk_bytes = 0;
  std::uint64_t model_bytes = 0;
  /// Why sayso is off in this folder, if it is.
  std::optional<std::string> off;
  std::vector<HostActivity> hosts;
  /// Nothing if the store cannot be read.
  std::optional<StoreStatus> store;
  ModelStatus model;
  std::optional<RunningServer> server;
  std::optional<InferenceStatus> inference;
  /// What is wrong now.
  std::vector<std::string> problems;
  std::vector<Fault> faults;
};

/// Works whatever state the store is in, and changes nothing.
[[nodiscard]] Status status(const Home& home, const Settings& settings, const Place& place);

}  // namespace sayso::memory
