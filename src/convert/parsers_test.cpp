#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/testing.h"
#include "convert/format.h"
#include "convert/office_xml.h"

namespace sayso::convert {
namespace {

using namespace std::string_view_literals;

auto telling(std::string_view bytes, const std::string& name = "") {
  return [=] { return format_of({bytes, name, "application/octet-stream"}); };
}

TEST(Format, GoesByTheBytesFirst) {
  EXPECT_EQ(format_of({"%PDF-1.7\n", "a.txt", "text/plain"}), Format::pdf);
  EXPECT_EQ(format_of({"junk\xFF\n%PDF-1.7\n"}), Format::pdf);
  EXPECT_EQ(format_of({"\x89PNG\r\n\x1A\n", "a.mp3", "audio/mpeg"}), Format::image);
  EXPECT_EQ(format_of({"RIFF\0\0\0\0WAVE"sv}), Format::audio);
  EXPECT_EQ(format_of({"\0\0\0\x20"
                       "ftypisom"sv}),
            Format::video);
  EXPECT_EQ(format_of({"{\\rtf1 a}", "a.doc"}), Format::rtf);
  EXPECT_EQ(format_of({"\uFEFF\r\n<?xml ?>\r\n<!-- a -->\r\n<!DocType HTML>"}), Format::html);
}

TEST(Format, TakesTextForTextWhateverItStartsWithOrIsCalled) {
  for (const auto* text : {"ID3 tags", "GIF89a is old", "It starts with %PDF-1.4", "<p>Hi</p>"}) {
    EXPECT_EQ(format_of({text, "a.md"}), Format::text);
  }
  EXPECT_EQ(format_of({"other.png\n", "list.png", "image/png"}), Format::text);
}

TEST(Format, GoesByNameOrTypeWhereTheBytesDoNotTell) {
  EXPECT_EQ(format_of({"<p>Hi</p>", "A.HTM"}), Format::html);
  EXPECT_EQ(format_of({"<p>Hi</p>", "", "Text/HTML; charset=utf-8"}), Format::html);
  EXPECT_EQ(format_of({"\0\0\xFF\xFA"sv, "a.mp3"}), Format::audio);
  EXPECT_EQ(format_of({"\x1A\x45\xDF\xA3\0"sv, "", "audio/webm"}), Format::audio);
}

TEST(Format, RefusesTheRestWithTheReason) {
  EXPECT_THAT(telling("\xFF\xFEh\0i\0"sv), fails_with(Failure::invalid, "UTF-16"));
  EXPECT_THAT(telling("caf\xE9 noir"), fails_with(Failure::invalid, "not in UTF-8"));
  EXPECT_THAT(telling("\177ELF\0"sv, "a.png"), fails_with(Failure::invalid, "binary"));
  EXPECT_THAT(telling("\0\0\0\030ftypheic"sv), fails_with(Failure::invalid, "HEIF"));
  EXPECT_THAT(telling("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), fails_with(Failure::invalid, ".xlsx"));
}

RC_GTEST_PROP(Format, NeverMakesAnImageOfAName, (const std::string& bytes)) {
  try {
    RC_ASSERT(format_of({bytes, "a.png", "image/png"}) != Format::image);
  } catch (const Error& error) {
    RC_ASSERT(error.failure() == Failure::invalid);
  }
}

TEST(OfficeXml, JoinsTheRunsOfASlide) {
  EXPECT_EQ(text_in_office_xml(R"(<?xml version="1.0"?><p:sld><p:attrName>style</p:attrName>
      <a:p> <a:r><a:t>Fi</a:t></a:r> <a:r><a:t>sh &amp; caf&#233;&#x21;</a:t></a:r> </a:p><a:p/>
      <a:tr><a:tc><a:p><a:t>a</a:t><a:br/><a:t>b</a:t></a:p></a:tc><a:tc><a:t>c</a:t></a:tc></a:tr>
      </p:sld>)"),
            "Fish & café!\na b | c");
}

RC_GTEST_PROP(OfficeXml, GivesBackWhatWasEscaped, (const std::string& text)) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '<' || c == '&' ? "&#" + std::to_string(int{c}) + ";" : std::string(1, c);
  }
  RC_ASSERT(text_in_office_xml("<text:p a='b'>" + escaped + "</text:p>left out") == text);
}

RC_GTEST_PROP(OfficeXml, NeverGrowsBrokenXml, ()) {
  std::string xml;
  for (const auto& part :
       *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
           "<a:t>", "</a:t>", "<a:tc/>", "<", ">", "/", "&", "&#", "x", "d800", "99999", ";"))) {
    xml += part;
  }
  RC_ASSERT(text_in_office_xml(xml).size() <= xml.size());
}

}  // namespace
}  // namespace sayso::convert
