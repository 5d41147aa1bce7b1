// The team file as claims, cleaned as the write path would store them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "memory/draft.h"
#include "memory/writer.h"
#include "team/page.h"

namespace sayso::team {

/// What Origin::source says of a line that was trusted. Stores hold it: never change it.
inline constexpr std::string_view kSource = "team file";

/// Equal for two lines that say the same, however they are spelt.
using LineKey = FixedBytes<struct LineKeyTag, 16>;

struct Line {
  /// In the file, from 0.
  std::size_t number = 0;
  memory::CleanDraft draft;
  LineKey key;
};

/// An item that cannot be a claim. It stays in the file, as prose does.
struct Fault {
  /// From 1.
  std::size_t line = 0;
  std::string message;
};

struct Sheet {
  /// Throws as read_team_file and Page do, and if there are more than kMostClaims items.
  Sheet(Path path, const memory::Settings& settings);

  Path file;
  /// Nothing if there is no file.
  std::optional<std::string> bytes;
  Page page;
  std::vector<Line> lines;
  std::vector<Fault> faults;
};

/// Throws Failure::invalid if it cannot be a claim.
[[nodiscard]] Line line_from(const Item& item, const memory::Settings& settings);

/// The text of a claim's item, with no subject that reading it would find anyway.
[[nodiscard]] std::string item_for(const log::Statement& statement,
                                   const memory::Settings& settings);

/// Equal for two claims with the same words on the same subject in the same folder.
[[nodiscard]] std::string wording_key(const log::Statement& statement);

/// Whether the project has had these words purged, and no user has said them since.
[[nodiscard]] bool is_purged(memory::Writer& writer, const ProjectId& project, const Line& line);

}  // namespace sayso::team
