// What a repository says of itself. Nothing in it is run, and nothing is written.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "log/content.h"
#include "memory/checkout.h"
#include "memory/consent.h"

namespace sayso::survey {

/// Fit to be a claim: of the repository's own text it has only names and version numbers.
struct Fact {
  std::string subject;
  std::string value;
  /// The package in which alone it holds, or empty.
  std::string folder{};
  log::Kind kind = log::Kind::fact;
  /// What it was read from, as far as that is known.
  std::vector<std::string> files{};

  /// "test command in web: `pnpm run test`".
  [[nodiscard]] std::string text() const;
};

using Facts = std::vector<Fact>;

/// A piece of a document as it now stands.
struct Excerpt {
  std::string document;
  std::string text;
};

struct Commit {
  std::string id;
  Instant at;
  /// Without its trailers, which name people.
  std::string message;
  bool is_signed_off = false;
};

struct Findings {
  memory::Checkout checkout;
  /// The most useful first.
  Facts facts{};
  /// Whether excerpts and reasons were looked for.
  bool has_passages = false;
  std::vector<Excerpt> excerpts{};
  /// The commits whose messages say why, oldest first.
  std::vector<Commit> reasons{};
  std::set<std::string> files_read{};
  /// What was left out, and why.
  std::set<std::string> notices{};
  /// Where a file could not be parsed, so that the facts may be short of the truth.
  std::set<std::string> unsure_folders{};
};

/// Surveys the whole checkout that a folder is in. Throws if the user keeps sayso out of it, or it
/// is no project's, as the home folder is not.
[[nodiscard]] Findings survey(const Path& folder, const memory::Consent& consent,
                              bool with_passages);

}  // namespace sayso::survey
