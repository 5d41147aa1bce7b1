// Office files and EPUB.
#include <algorithm>
#include <sstream>
#include <utility>

#include "convert/office_xml.h"
#include "convert/readers.h"

namespace sayso::convert {
namespace {

constexpr Program kUnzip{"unzip", "apt install unzip", "brew install unzip"};
constexpr Program kXlsx2csv{"xlsx2csv", "apt install xlsx2csv", "pipx install xlsx2csv"};
constexpr Program kCatdoc{"catdoc", "apt install catdoc", "port install catdoc"};

/// Most of a slide's or a sheet's XML is markup.
constexpr std::size_t kMostXml = 8 * kMostText;

using Members = std::vector<std::string>;

Members members_of(Job& job) {
  std::istringstream listing(job.run(kUnzip, {"-Z1", kInput}));
  Members members;
  for (std::string name; std::getline(listing, name);) members.push_back(name);
  return members;
}

std::string text_in(Job& job, const std::string& member) {
  return text_in_office_xml(job.run(kUnzip, {"-p", kInput, member}, kMostXml));
}

/// Those named `stem`, a number and ".xml", in the order of their numbers.
Members numbered(Members members, std::string_view stem) {
  std::erase_if(members, [&](std::string_view name) {
    return !name.starts_with(stem) || !name.ends_with(".xml") ||
           name.find_first_not_of("0123456789", stem.size()) != name.size() - 4;
  });
  std::ranges::sort(members, {},
                    [](std::string_view name) { return std::pair(name.size(), name); });
  return members;
}

Reading read_slides(Job& job, const Members& members) {
  Reading reading;
  for (const std::string_view stem : {"ppt/slides/slide", "ppt/notesSlides/notesSlide"}) {
    for (const std::string& member : numbered(members, stem)) {
      const std::string slide = text_in(job, member);
      if (!slide.empty()) reading.text += slide + "\n\n";
      if (reading.text.size() > kMostText) throw too_much_text();
    }
  }
  return reading;
}

/// The line that xlsx2csv prints before each sheet becomes a heading: "# 1 - Prices".
Reading read_workbook(Job& job) {
  constexpr std::string_view kSheetMark = "-------- ";
  std::istringstream rows(job.run(kXlsx2csv, {"--all", "--ignoreempty", kInput}));
  Reading reading;
  for (std::string row; std::getline(rows, row);) {
    if (row.starts_with(kSheetMark)) row.replace(0, kSheetMark.size(), "\n# ");
    reading.text += row + '\n';
  }
  return reading;
}

}  // namespace

Reading read_zip(Job& job) {
  const Members members = members_of(job);
  const auto has = [&](std::string_view start) {
    return std::ranges::any_of(members, [&](auto& name) { return name.starts_with(start); });
  };
  if (has("word/document")) return read_with_pandoc(job, "docx");
  if (has("xl/workbook.xml")) return read_workbook(job);
  if (has("ppt/presentation.xml")) return read_slides(job, members);
  if (has("META-INF/container.xml")) return read_with_pandoc(job, "epub");
  if (has("content.xml") && has("mimetype")) {
    const bool is_text = job.run(kUnzip, {"-p", kInput, "mimetype"})
                             .starts_with("application/vnd.oasis.opendocument.text");
    return is_text ? read_with_pandoc(job, "odt") : Reading{text_in(job, "content.xml")};
  }
  throw Error(Failure::invalid, "the file is a ZIP archive, but no Office file or EPUB",
              "unpack it, and add the files in it");
}

Reading read_with_catdoc(Job& job) { return {job.run(kCatdoc, {"-w", "-d", "utf-8", kInput})}; }

}  // namespace sayso::convert
