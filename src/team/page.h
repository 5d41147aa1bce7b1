// The team file as Markdown: lists of claims under headings, among prose that is never touched.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "log/content.h"

namespace sayso::team {

/// An item of a list, outside code blocks and comments.
struct Item {
  /// Its first line, from 0, and the one after its last.
  std::size_t line = 0;
  std::size_t end = 0;
  /// That of the nearest heading above it which names one, or else a note.
  log::Kind kind = log::Kind::note;
  /// On one line, without its bullet.
  std::string text;
};

/// The texts of new items, by kind.
using Additions = std::map<log::Kind, std::vector<std::string>>;

class Page {
 public:
  /// Throws Failure::invalid if the bytes are not UTF-8, have a merge conflict, or leave a code
  /// block or a comment open.
  explicit Page(std::string_view bytes);

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  /// The bytes without the items that start on these lines.
  [[nodiscard]] std::string without(const std::set<std::size_t>& lines) const;
  /// The bytes with each text in its alphabetical place under its kind's heading, so that the same
  /// items give the same bytes in whatever order they come.
  [[nodiscard]] std::string with(const Additions& additions) const;

 private:
  /// What stands between a kind's first heading and the next heading.
  struct Section {
    /// The line after the last one that is not blank.
    std::size_t end = 0;
    /// The line after its last item, or 0.
    std::size_t end_of_items = 0;
    /// Those of `items_` that are not nested in another.
    std::vector<std::size_t> outer_items;
  };
  class Reader;

  /// Adds to the text that is to go before each line.
  void place(const Section& section, const std::vector<std::string>& texts,
             std::map<std::size_t, std::string>& before) const;

  /// Each with its line end.
  std::vector<std::string> lines_;
  std::string_view line_end_ = "\n";
  std::vector<Item> items_;
  std::map<log::Kind, Section> sections_;
};

/// It has every heading from the start, so that two people never both add one.
[[nodiscard]] std::string empty_page();

}  // namespace sayso::team
