#include "convert/code.h"

#include <algorithm>
#include <array>
#include <span>

#include "convert/format.h"
#include "convert/seams.h"
#include "extract/layout.h"
#include "text/ascii.h"

namespace sayso::convert {
namespace {

using extract::indent_of;
using extract::strip;

struct Language {
  std::string_view name;
  /// Each has a space on both sides.
  std::string_view extensions;
};

constexpr auto kLanguages = std::to_array<Language>({
    {"C", " .c "},
    {"C#", " .cs "},
    {"C++", " .cc .cpp .cxx .h .hh .hpp .hxx "},
    {"Clojure", " .clj .cljc .cljs "},
    {"CUDA", " .cu .cuh "},
    {"Elixir", " .ex .exs "},
    {"Erlang", " .erl .hrl "},
    {"Go", " .go "},
    {"Haskell", " .hs "},
    {"Java", " .java "},
    {"JavaScript", " .cjs .js .jsx .mjs "},
    {"Julia", " .jl "},
    {"Kotlin", " .kt .kts "},
    {"Lua", " .lua "},
    {"ObjectiveC", " .m .mm "},
    {"OCaml", " .ml .mli "},
    {"Perl", " .pl .pm "},
    {"PHP", " .php "},
    {"PowerShell", " .ps1 .psm1 "},
    {"Protobuf", " .proto "},
    {"Python", " .py .pyi "},
    {"R", " .r "},
    {"Ruby", " .rb "},
    {"Rust", " .rs "},
    {"Sh", " .bash .sh .zsh "},
    {"SQL", " .sql "},
    {"TypeScript", " .cts .mts .ts .tsx "},
});

bool closes_block(std::string_view line) {
  return text::ascii::is_one_of(line.front(), "})]") || line == "end";
}

/// How many of the lines above a definition are its comment, attributes or return type.
std::size_t preamble_size(std::span<const std::string_view> above, std::size_t indent) {
  std::size_t size = 0;
  bool is_in_comment = false;
  for (std::size_t up = 1; up <= above.size(); ++up) {
    const std::string_view whole = above[above.size() - up];
    const std::string_view line = strip(whole);
    if (line.ends_with("*/") && !extract::contains(line, "/*")) is_in_comment = true;
    if (is_in_comment && !line.starts_with("/*")) continue;
    is_in_comment = false;
    if (line.empty() || indent_of(whole) != indent || closes_block(line)) break;
    size = up;
  }
  return size;
}

/// Opens a seam at each start, and keeps what lies between two of them whole if it fits.
void mark(Seams& seams, std::string_view code, const std::vector<std::size_t>& starts, Seam seam) {
  for (std::size_t index = 0; index < starts.size(); ++index) {
    const std::size_t end = index + 1 < starts.size() ? starts[index + 1] : code.size();
    const std::string_view definition = code.substr(starts[index], end - starts[index]);
    seams.open(definition, seam);
    seams.keep_whole(definition);
  }
}

}  // namespace

std::optional<std::string_view> language_of(std::string_view path) {
  const std::string wanted = " " + extension_of(path) + " ";
  for (const auto& [name, extensions] : kLanguages) {
    if (extract::contains(extensions, wanted)) return name;
  }
  return std::nullopt;
}

std::vector<Chunk> split_code(std::string_view code, std::vector<std::size_t> lines) {
  std::vector<std::string_view> all_lines;
  for (std::string_view rest = code; !rest.empty();) all_lines.push_back(extract::take_line(rest));
  std::ranges::sort(lines);

  std::vector<std::size_t> starts;
  std::vector<std::size_t> outermost;
  std::size_t previous = 0;
  for (const std::size_t number : lines) {
    if (number == previous || number > all_lines.size()) continue;
    const std::size_t indent = indent_of(all_lines[number - 1]);
    const auto above = std::span(all_lines).subspan(previous, number - 1 - previous);
    starts.push_back(
        extract::offset_in(code, all_lines[number - 1 - preamble_size(above, indent)]));
    if (indent == 0) outermost.push_back(starts.back());
    previous = number;
  }

  Seams seams(code);
  mark(seams, code, outermost, Seam::section);
  mark(seams, code, starts, Seam::subsection);
  return seams.chunks();
}

}  // namespace sayso::convert
