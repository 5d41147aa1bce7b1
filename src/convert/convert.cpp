#include "convert/convert.h"

#include <fmt/format.h>

#include <sstream>

#include "convert/code.h"
#include "convert/format.h"
#include "convert/readers.h"
#include "convert/seams.h"
#include "text/unicode.h"

namespace sayso::convert {
namespace {

constexpr std::size_t kLongestTitle = 200;

log::Medium medium_of(Format format) {
  switch (format) {
    case Format::html:
      return log::Medium::webpage;
    case Format::pdf:
      return log::Medium::pdf;
    case Format::image:
      return log::Medium::image;
    case Format::audio:
      return log::Medium::audio;
    case Format::video:
      return log::Medium::video;
    default:
      return log::Medium::text;
  }
}

Reading read_as(Format format, std::string_view bytes, const Workshop& workshop) {
  if (format == Format::text) {
    if (bytes.size() > kMostText) throw too_much_text();
    return {std::string(bytes)};
  }
  Job job(workshop, bytes);
  switch (format) {
    case Format::html:
      // Otherwise pandoc drops the tags of a private span, and keeps what is in it.
      return read_with_pandoc(job, "html+raw_html");
    case Format::pdf:
      return read_pdf(job);
    case Format::zip:
      return read_zip(job);
    case Format::rtf:  // Pandoc 2.17 loses the space after a letter that is written as "\u233?".
    case Format::old_word:
      return read_with_catdoc(job);
    case Format::image:
      return read_image(job);
    default:
      return read_speech(job, workshop.transcriber);
  }
}

/// None if ctags is missing, or is not Universal Ctags.
std::vector<std::size_t> lines_of_definitions(std::string_view code, std::string_view language,
                                              const Workshop& workshop) {
  const Arguments arguments{"--options=NONE", fmt::format("--language-force={}", language),
                            "--sort=no",      "-x",
                            "--_xformat=%n",  kInput};
  std::istringstream printed(Job(workshop, code).try_run("ctags", arguments).value_or(""));
  std::vector<std::size_t> lines;
  for (std::size_t line = 0; printed >> line;) lines.push_back(line);
  return lines;
}

}  // namespace

Converted read_document(const Source& source, const Workshop& workshop,
                        text::CleanOptions options) {
  const Format format = format_of(source);
  const Reading reading = read_as(format, source.bytes, workshop);
  const std::string cleaned = text::clean(reading.text, options).text;
  if (cleaned.size() > kMostText) throw too_much_text();
  if (cleaned.empty()) {
    throw Error(Failure::invalid, "no text was found in the document",
                "check that it is the right file");
  }
  const std::string title = text::one_line(text::clean(reading.title, options).text);
  return {.medium = medium_of(format),
          .title = std::string(text::trimmed(text::prefix(title, kLongestTitle))),
          .chunks = format == Format::text ? split_filed_text(cleaned, source.name, workshop)
                                           : split_prose(cleaned)};
}

std::vector<Chunk> split_filed_text(std::string_view text, std::string_view path,
                                    const Workshop& workshop) {
  const auto language = language_of(path);
  if (!language || text.size() <= kLongestChunk) return split_prose(text);
  text = text::trimmed(text);
  std::vector<std::size_t> lines = lines_of_definitions(text, *language, workshop);
  return lines.empty() ? split_prose(text) : split_code(text, std::move(lines));
}

}  // namespace sayso::convert
