// Small files of real formats, for the tests.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/process.h"
#include "base/testing.h"

namespace sayso::convert {

using Files = std::map<std::string, std::string>;

/// What a shell script prints in a new folder that holds these files.
inline std::string made_by(const std::string& script, const Files& files = {}) {
  const TemporaryFolder folder;
  for (const auto& [name, bytes] : files) {
    make_private_folder((folder / name).parent_path());
    write_file(folder / name, bytes);
  }
  return output_of({"sh", "-c", R"(cd "$0" && export HOME="$0" && )" + script, folder.path()},
                   std::chrono::minutes{5})
      .value();
}

inline std::string zipped(const Files& files) { return made_by("zip -qr - .", files); }

/// With these drawings for pages. Poppler does without the table of offsets.
inline std::string pdf_of(const std::vector<std::string>& pages) {
  std::string objects;
  std::string references;
  int number = 3;
  for (const std::string& page : pages) {
    objects += fmt::format(
        "{0} 0 obj <</Type/Page/Parent 2 0 R/Contents {1} 0 R>> endobj\n"
        "{1} 0 obj <</Length {2}>> stream\n{3}\nendstream endobj\n",
        number, number + 1, page.size(), page);
    references += fmt::format("{} 0 R ", number);
    number += 2;
  }
  return fmt::format(
      "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
      "2 0 obj <</Type/Pages/Kids[{0}]/Count {1}/MediaBox[0 0 800 80]\n"
      "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>> >> endobj\n"
      "{2}{3} 0 obj <</Title(House notes)>> endobj\ntrailer <</Root 1 0 R/Info {3} 0 R>>\n",
      references, pages.size(), objects, number);
}

inline std::string printed_page(const std::string& line) {
  return "BT /F 16 Tf 20 30 Td (" + line + ") Tj ET";
}

/// `option` tells pdftoppm the format. The picture has 1600 by 160 dots.
inline std::string picture_of(const std::string& line, const std::string& option) {
  return made_by("pdftoppm -r 144 -singlefile " + option + " in out && cat out.*",
                 {{"in", pdf_of({printed_page(line)})}});
}

inline std::string scanned_page(const std::string& line) {
  const std::string picture = picture_of(line, "-gray");
  return "800 0 0 80 0 0 cm BI /W 1600 /H 160 /BPC 8 /CS /G ID " +
         picture.substr(picture.size() - 1600 * 160) + " EI";
}

/// The least of a Word 97 file that catdoc needs. After the header come sectors of 512 bytes: one
/// that chains them, one of names, and eight of the document.
inline std::string old_word_file(const std::string& text) {
  constexpr std::uint32_t kEnd = 0xFFFFFFFE;
  constexpr std::size_t kChains = 512;
  constexpr std::size_t kNames = 1024;
  constexpr std::size_t kDocument = 1536;
  std::string file = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
  file.resize(kDocument + 4096);
  const auto put = [&](std::size_t at, std::initializer_list<std::uint32_t> numbers) {
    for (const std::uint32_t number : numbers) {
      for (const int shift : {0, 8, 16, 24}) file[at++] = static_cast<char>(number >> shift);
    }
  };
  const auto put_entry = [&](std::size_t at, std::string_view name, char kind) {
    for (std::size_t index = 0; index < name.size(); ++index) file[at + 2 * index] = name[index];
    file[at + 64] = static_cast<char>(2 * name.size() + 2);
    file[at + 66] = kind;
  };
  put(24, {0x0003003E, 0x0009FFFE, 6, 0, 0, 1, 1, 0, 4096, kEnd, 0, kEnd, 0, 0});
  put(kChains, {kEnd - 1, kEnd, 3, 4, 5, 6, 7, 8, 9, kEnd});
  put_entry(kNames, "Root Entry", 5);
  put(kNames + 116, {kEnd, 0});
  put_entry(kNames + 128, "WordDocument", 2);
  put(kNames + 128 + 116, {2, 4096});
  put(kDocument, {0x00C1A5EC, 0, 0, 0, 0, 0, 1024, static_cast<std::uint32_t>(1025 + text.size())});
  return file.replace(kDocument + 1024, text.size() + 1, text + "\r");
}

}  // namespace sayso::convert
