// With the real programs. Real speech is in tests/server, since it needs a model.
#include "convert/convert.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "convert/job_folder.h"
#include "convert/testing.h"

namespace sayso::convert {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Each;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

/// Gives a variable another value for as long as it lasts.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name), old_(environment(name)) {
    ::setenv(name, value.c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { old_ ? ::setenv(name_, old_->c_str(), 1) : ::unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

class Convert : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_TRUE(!exists(workshop.folder) || std::filesystem::is_empty(workshop.folder));
  }

  Converted read(std::string_view bytes, const std::string& name = "") {
    return read_document({bytes, name, "application/octet-stream"}, workshop, {});
  }

  auto reading(const std::string& bytes) {
    return [this, bytes] { return read(bytes); };
  }

  std::string text_of(std::string_view bytes, const std::string& name = "") {
    std::string text;
    for (const Chunk& chunk : read(bytes, name).chunks) text += chunk.lead + chunk.text;
    return text;
  }

  /// Puts a script in the place of a program.
  [[nodiscard]] Variable standing_in(const std::string& program, const std::string& script) {
    write_file(folder / program, "#!/bin/sh\n" + script);
    permissions(folder / program, std::filesystem::perms::owner_all);
    return {"PATH", folder.path().string() + ":" + environment("PATH").value()};
  }

  static std::string tone(const std::string& container) {
    return made_by("ffmpeg -v error -f lavfi -i sine=d=0.2 -ac 2 out." + container +
                   " && cat out.*");
  }

  TemporaryFolder folder;
  Workshop workshop{.folder = folder / "work", .time_limit = 5min, .memory_bytes = 1024 << 20};
};

TEST_F(Convert, CleansTextHoweverItWasSaved) {
  EXPECT_EQ(text_of("\uFEFF\r\n# Keys\r\n\r\npassword=hunter2hunter2 <private>a</private>\r\n"),
            "# Keys\n\npassword=[secret]");
  EXPECT_THAT(reading(" \n"), fails_with(Failure::invalid, "no text"));
  EXPECT_THAT(reading(std::string(kMostText + 1, 'a')), fails_with(Failure::invalid, "8 MiB"));
}

TEST_F(Convert, ReadsAWebPageWithoutItsMarkup) {
  const std::string page = R"html(<!doctype html>
<html><head><title>Fish &amp;
  *chips*</title><style>p { color: red }</style><script>let a = "<p>no</p>"</script></head>
<body><div class="x"><h2>The <em>menu</em></h2>
<p>A <a href="/cod">café_au_lait</a> is $5 * 2. <img src="a.png" alt="A cup"></p>
<p>Ask <private>for Sam</private> inside.</p><script>alert(1)</script>
<svg><style>.a { fill: red }</style></svg>
<pre><code>if a:

    b</code></pre>
<table><tr><th>Dish</th><th>Price</th></tr><tr><td>Cod</td><td>9</td></tr></table>
</div></body></html>)html";
  const Converted converted = read(page);
  EXPECT_EQ(converted.medium, log::Medium::webpage);
  EXPECT_EQ(converted.title, "Fish & *chips*");
  EXPECT_EQ(converted.chunks.at(0).text,
            "## The menu\n\nA café_au_lait is $5 * 2. A cup\n\nAsk inside.\n\n"
            "```\nif a:\n\n    b\n```\n\nDish | Price\nCod | 9");
  EXPECT_EQ(text_of("\uFEFF<p>One\r\nline</p>\r\n", "a.html"), "One line");
}

TEST_F(Convert, LeavesOutWhatAPageOnlyRefersTo) {
  write_file(folder / "other.html", "<p>Elsewhere</p>");
  EXPECT_EQ(text_of(fmt::format(R"(<html><p>Here</p><iframe src="{}"></iframe></html>)",
                                (folder / "other.html").string())),
            "Here");
}

TEST_F(Convert, ReadsWhatPandocWrites) {
  const Files files{{"in.md", "---\ntitle: House notes\n---\n# Gate\n\nThe café is *green*."}};
  for (const std::string format : {"docx", "odt", "rtf", "epub", "pptx"}) {
    const std::string file = made_by("pandoc -s in.md -o out." + format + " && cat out.*", files);
    const Converted converted = read(file);
    EXPECT_THAT(
        converted.title + converted.chunks.at(0).text,
        AllOf(HasSubstr("House notes"), HasSubstr("Gate\n"), EndsWith("The café is green.")))
        << format;
  }
}

TEST_F(Convert, ReadsSlidesInOrderAndThenTheirNotes) {
  EXPECT_EQ(text_of(zipped({{"ppt/presentation.xml", "<p:presentation/>"},
                            {"ppt/notesSlides/notesSlide1.xml", "<a:t>Smile</a:t>"},
                            {"ppt/slideLayouts/slideLayout1.xml", "<a:t>Click here</a:t>"},
                            {"ppt/slides/slide10.xml", "<a:t>Ten</a:t>"},
                            {"ppt/slides/slide2.xml", "<a:t>Two</a:t>"}})),
            "Two\n\nTen\n\nSmile");
}

TEST_F(Convert, ReadsOpenDocumentSheetsAndSlides) {
  const auto file = [](const std::string& kind, const std::string& content) {
    return zipped(
        {{"mimetype", "application/vnd.oasis.opendocument." + kind}, {"content.xml", content}});
  };
  const std::string row = R"(<table:table-row>
      <table:table-cell><text:p>Cod<text:s/>roe</text:p></table:table-cell><table:table-cell/>
      <table:table-cell office:value="9"><text:p>9</text:p></table:table-cell></table:table-row>)";
  EXPECT_EQ(text_of(file("spreadsheet", row + row)), "Cod roe | 9\nCod roe | 9");
  const std::string page = "<draw:page><text:h>A</text:h><text:p>b</text:p></draw:page>";
  EXPECT_EQ(text_of(file("presentation", page + page)), "A\nb\n\nA\nb");
}

TEST_F(Convert, ReadsAWorkbook) {
  const std::string schema = R"(xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")";
  const std::string types =
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
    <Override PartName="/xl/workbook.xml"
      ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
    </Types>)";
  const std::string sheets = R"(><sheets><sheet name="Prices" sheetId="1"/></sheets></workbook>)";
  const std::string cells = R"(><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>Café</t></is>
    </c><c r="B1"><v>9</v></c></row></sheetData></worksheet>)";
  EXPECT_EQ(text_of(zipped({{"[Content_Types].xml", types},
                            {"xl/workbook.xml", "<workbook " + schema + sheets},
                            {"xl/worksheets/sheet1.xml", "<worksheet " + schema + cells}})),
            "# 1 - Prices\nCafé,9");
}

TEST_F(Convert, ReadsAnOldWordFile) {
  EXPECT_EQ(text_of(old_word_file("The gate is green.")), "The gate is green.");
}

TEST_F(Convert, RefusesOtherArchivesAndBrokenFiles) {
  EXPECT_THAT(reading(zipped({{"a.txt", "Hi"}})), fails_with(Failure::invalid, "ZIP archive"));
  EXPECT_THAT(reading("PK\3\4\xFF"), fails_with(Failure::invalid, "unzip could not read"));
  EXPECT_THAT(reading("%PDF-1.4 cut"), fails_with(Failure::invalid, "pdftotext could not read"));
}

TEST_F(Convert, ReadsEachPageOfAPdfByItsTextOrItsPicture) {
  const Converted converted = read(
      pdf_of({printed_page("First page"), "", scanned_page("Second page"), printed_page("Third")}));
  EXPECT_EQ(converted.medium, log::Medium::pdf);
  EXPECT_EQ(converted.title, "House notes");
  EXPECT_EQ(converted.chunks.at(0).text, "First page\n\nSecond page\n\nThird");
}

TEST_F(Convert, NeedsNoTesseractForABlankPage) {
  const Variable path = standing_in("tesseract", "exit 1");
  EXPECT_EQ(text_of(pdf_of({"", printed_page("Only page")})), "Only page");
}

TEST_F(Convert, ReadsAPicture) {
  for (const std::string option : {"-png", "-jpeg", "-tiff"}) {
    const Converted converted = read(picture_of("The gate is green", option));
    EXPECT_EQ(converted.medium, log::Medium::image);
    EXPECT_EQ(converted.chunks.at(0).text, "The gate is green");
  }
}

TEST_F(Convert, GivesTheTranscriberOneChannelAt16KilohertzAndTheUsersEnvironment) {
  const Variable voice("VOICE", "alto");
  workshop.transcriber = {"sh", "-c", R"(echo "$VOICE" $(od -An -tu2 -j22 -N4 "${0#--file=}"))",
                          "--file={}"};
  for (const auto& [container, medium] :
       {std::pair{"mp3", log::Medium::audio}, {"mp4", log::Medium::video}}) {
    const Converted converted = read(tone(container));
    EXPECT_EQ(converted.medium, medium);
    EXPECT_EQ(converted.chunks.at(0).text, "alto 1 16000");
  }
}

TEST_F(Convert, SaysWhatIsWrongWithTheTranscriber) {
  const auto listening = reading(tone("wav"));
  EXPECT_THAT(listening, fails_with(Failure::system, "set `transcriber`"));
  workshop.transcriber = {"sayso-no-such-program", "{}"};
  EXPECT_THAT(listening, fails_with(Failure::system, "sayso-no-such-program is not installed"));
  workshop.transcriber = {"false", "{}"};
  EXPECT_THAT(listening, fails_with(Failure::system, "the transcriber failed"));
}

/// `pattern` with "@" as each of nine numbers, and "%" as `lines` statements.
std::string source_file(const std::string& pattern, int lines) {
  std::string code;
  for (int number = 0; number < 9; ++number) {
    for (const char c : pattern) {
      if (c != '%') code += c == '@' ? std::to_string(number) : std::string(1, c);
      for (int line = 0; c == '%' && line < lines; ++line) {
        code += fmt::format("\n        call_another({}, {});\n", number, line);
      }
    }
  }
  return code;
}

auto nine_that_start_with(const std::string& start) {
  return AllOf(SizeIs(9), Each(Field(&Chunk::text, StartsWith(start))));
}

TEST_F(Convert, SplitsCodeAtDefinitionsWithTheirComments) {
  EXPECT_THAT(read(source_file("# Why.\n# And how.\ndef f@():%", 22), "src/A.PY").chunks,
              nine_that_start_with("# Why.\n# And how.\ndef f"));
  EXPECT_THAT(read(source_file("/* Why.\n\n   And how. */\nint\nf@() {%}\n", 22), "a.c").chunks,
              nine_that_start_with("/* Why."));
  EXPECT_THAT(split_filed_text(source_file("/**\n * Why.\n */\nfunction f@() {%}\n", 22), "a.tsx",
                               workshop),
              nine_that_start_with("/**\n * Why."));
}

TEST_F(Convert, SplitsALongClassAtItsMethods) {
  const auto chunks =
      read("class A {\n" + source_file("  // Why.\n  void f@() {%  }\n", 22) + "}", "A.java")
          .chunks;
  EXPECT_THAT(chunks, AllOf(SizeIs(9), Each(Field(&Chunk::text, EndsWith("}")))));
  EXPECT_THAT(chunks.back().text, StartsWith("// Why.\n  void f8"));
}

TEST_F(Convert, SplitsCodeAsProseWithoutCtags) {
  const std::string code = source_file("def f@():%", 22);
  const Variable path("PATH", folder.path());
  EXPECT_EQ(split_filed_text(code, "a.py", workshop), split_prose(code));
}

TEST_F(Convert, NamesAMissingProgramAndItsPackage) {
  const Variable path("PATH", folder.path());
  EXPECT_THAT(reading("%PDF-1.4"), fails_with(Failure::system, "needs pdftotext"));
  EXPECT_THAT(reading("%PDF-1.4"), fails_with(Failure::system, "apt install poppler-utils"));
  EXPECT_THAT(reading("<html>"), fails_with(Failure::system, "brew install pandoc"));
}

TEST_F(Convert, KeepsTheEnvironmentFromPrograms) {
  const Variable colour("COLOUR", "green");
  const Variable path = standing_in("catdoc", "env");
  EXPECT_THAT(text_of(old_word_file("")), AllOf(HasSubstr("PATH="), Not(HasSubstr("COLOUR"))));
}

TEST_F(Convert, HoldsProgramsToTheLimitOfMemory) {
  workshop.memory_bytes = 2 << 20;
  EXPECT_THAT(reading("<html>Hi"), fails_with(Failure::invalid, "`extractor_megabytes`"));
}

TEST_F(Convert, HasOneTimeLimitForAllOfADocumentsPrograms) {
  const Variable path = standing_in("pdftotext", "sleep 0.6; echo Hi");
  const Variable same_path = standing_in("pdfinfo", "sleep 0.6");
  workshop.time_limit = 1s;
  EXPECT_THAT(reading("%PDF-1.4"), fails_with(Failure::invalid, "`extractor_seconds`"));
}

TEST_F(Convert, StopsAProgramThatPrintsTooMuch) {
  const Variable path = standing_in("pdftotext", "head -c 9000000 /dev/zero; sleep 600");
  EXPECT_THAT(reading("%PDF-1.4"), fails_with(Failure::invalid, "8 MiB"));
}

TEST_F(Convert, EndsWithWhatTheHeartbeatThrows) {
  const Variable path = standing_in("pdftotext", "sleep 600");
  workshop.heartbeat = [beats = 0]() mutable {
    if (++beats == 2) throw Error(Failure::busy, "the server is stopping", "wait");
  };
  EXPECT_THAT(reading("%PDF-1.4"), fails_with(Failure::busy, "stopping"));
}

TEST(Sweep, RemovesOnlyTheFoldersOfJobsThatHaveGone) {
  const TemporaryFolder folder;
  sweep(folder / "missing");
  const JobFolder in_use(folder.path());
  make_private_folder(folder / "job-killed/inner");
  make_private_folder(folder / "other");
  sweep(folder.path());
  EXPECT_TRUE(exists(in_use.path()));
  EXPECT_TRUE(exists(folder / "other"));
  EXPECT_FALSE(exists(folder / "job-killed"));
}

}  // namespace
}  // namespace sayso::convert
