#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "convert/convert.h"
#include "library/documents.h"
#include "memory/writer.h"

// Adding and changing documents. Text is searchable by keyword on return, and all else is queued.

namespace sayso::library {

inline constexpr std::size_t kMostText = std::size_t{1} << 20;
inline constexpr std::size_t kLargestUpload = std::size_t{50} << 20;

struct Upload {
  std::string bytes;
  std::string name;
  std::string media_type;
};

/// Text whose parts are settled.
struct Body {
  log::Medium medium = log::Medium::text;
  /// If it has one of its own.
  std::string title;
  Parts parts;
  // Where it was read from, if anywhere.
  std::string url;
  std::string file;
};

/// What a write says of a document. What it leaves out stays as it is.
struct Filing {
  /// A text may be a URL, or a conversation with labelled turns.
  std::variant<std::monostate, std::string, std::vector<extract::Turn>, Upload, Body> content;
  std::optional<std::string> name;
  /// It is merged with what the document has, key by key.
  log::Metadata metadata;
  std::optional<log::Metadata> group;
  std::optional<std::string> path;
  std::optional<Instant> date;
  std::optional<bool> yields_facts;
  /// It becomes that of the namespace.
  std::optional<std::string> context;
};

[[nodiscard]] bool is_url(std::string_view text);

struct Receipt {
  DocumentId id;
  Status status{};
};

/// Adds a document, or extends the one that has this name in these namespaces. Sent twice, it adds
/// nothing the second time.
Receipt add_document(const Desk& desk, const std::vector<std::string>& spaces, Filing filing);

/// Settles the parts of a text, which needs no lock. Throws Failure::invalid if it has none.
void prepare(const memory::Engine& engine, Filing& filing);
/// The same as `add_document`, for a prepared filing and within the caller's transaction.
Document file_document(memory::Writer& writer, const access::Key& key,
                       std::vector<ProjectId> projects, const Filing& filing);

enum class Omitted : std::uint8_t { kept, cleared };

/// Any content replaces all that the copies had.
Receipt change_document(const Desk& desk, const std::vector<Document>& copies, Filing filing,
                        Omitted omitted = Omitted::kept);

/// Where and within what limits the settings let other programs run.
[[nodiscard]] convert::Workshop workshop_of(const memory::Engine& engine);
[[nodiscard]] text::CleanOptions cleaning_of(const memory::Engine& engine);

}  // namespace sayso::library
