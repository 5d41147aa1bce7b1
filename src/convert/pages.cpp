// PDFs and images.
#include <algorithm>
#include <sstream>

#include "convert/readers.h"
#include "extract/layout.h"
#include "text/unicode.h"

namespace sayso::convert {
namespace {

constexpr Program poppler(std::string_view name) {
  return {name, "apt install poppler-utils", "brew install poppler"};
}

constexpr Program kTesseract{"tesseract", "apt install tesseract-ocr", "brew install tesseract"};

/// Whether all of a PGM image but its header is white.
bool is_blank(const Path& image) {
  constexpr std::ptrdiff_t kLongestHeader = 32;
  return std::ranges::count_if(MappedFile(image).bytes(),
                               [](char shade) { return shade != '\xFF'; }) <= kLongestHeader;
}

std::string recognise_page(Job& job, int number) {
  const std::string page = std::to_string(number);
  // That is A4 at 300 dots an inch. A fixed resolution would let a huge page use up the memory.
  job.run(poppler("pdftoppm"),
          {"-f", page, "-l", page, "-scale-to", "3500", "-gray", "-singlefile", kInput, "page"});
  if (is_blank(job.folder() / "page.pgm")) return "";
  return job.run(kTesseract, {"page.pgm", "stdout", "--dpi", "300"});
}

std::string title_of_pdf(Job& job) {
  constexpr std::string_view kLabel = "Title:";
  const std::string facts = job.run(poppler("pdfinfo"), {"-enc", "UTF-8", kInput});
  std::string_view rest = facts;
  const std::string_view first = extract::take_line(rest);
  return std::string(first.starts_with(kLabel) ? first.substr(kLabel.size()) : "");
}

}  // namespace

Reading read_pdf(Job& job) {
  std::istringstream pages(job.run(poppler("pdftotext"), {"-enc", "UTF-8", kInput, "-"}));
  Reading reading{.title = title_of_pdf(job)};
  int number = 0;
  for (std::string page; std::getline(pages, page, '\f');) {
    ++number;
    if (text::trimmed(page).empty()) page = recognise_page(job, number);
    if (text::trimmed(page).empty()) continue;
    reading.text.append(text::trimmed(page)).append("\n\n");
    if (reading.text.size() > kMostText) throw too_much_text();
  }
  return reading;
}

Reading read_image(Job& job) { return {job.run(kTesseract, {kInput, "stdout"})}; }

}  // namespace sayso::convert
