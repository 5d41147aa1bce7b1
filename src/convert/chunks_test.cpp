#include "convert/chunks.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <random>

#include "convert/code.h"
#include "convert/seams.h"
#include "text/unicode.h"

namespace sayso::convert {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Ge;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;
using Texts = std::vector<std::string>;

Texts texts_of(const std::vector<Chunk>& chunks) {
  Texts texts;
  for (const Chunk& chunk : chunks) texts.push_back(chunk.text);
  return texts;
}

std::string repeated(std::string_view part, std::size_t count) {
  std::string text;
  while (count-- > 0) text += part;
  return text;
}

/// Makes text that never repeats itself.
class Author {
 public:
  explicit Author(unsigned seed = 1) : random_(seed) {}

  std::string words(std::size_t bytes) {
    std::string text = word();
    while (text.size() < bytes) text += " " + word();
    return text;
  }

  std::string sentences(std::size_t bytes, std::string_view between = " ") {
    std::string text = words(60) + ".";
    while (text.size() < bytes) text += std::string(between) + words(20 + random_() % 60) + ".";
    return text;
  }

  std::string fenced(std::size_t bytes) { return "```\n" + sentences(bytes, "\n\n# ") + "\n```"; }

  std::string markdown(std::size_t bytes) {
    std::string text = sentences(100);
    while (text.size() < bytes) {
      if (random_() % 5 == 0) text += "\n\n## " + words(20);
      text += "\n\n" + (random_() % 8 == 0 ? fenced(random_() % 900) : sentences(random_() % 900));
    }
    return text;
  }

 private:
  std::string word() { return fmt::format("{:x}", random_() % 0xFFFFFF); }

  std::minstd_rand random_;
};

/// Short and long runs of all that the rules look at.
std::string awkward_text() {
  const auto part = rc::gen::element<std::string>("a", "word ", "é", "😀", "語。", ". ", " ",
                                                  "\u3000", "\n", "\n\n", "\n# h\n", "\n### ",
                                                  "\n```\n", "\n~~~\n", "\t", "/*", "*/\n");
  std::string text;
  for (int parts = *rc::gen::inRange(0, 40); parts > 0; --parts) {
    text += repeated(*part, *rc::gen::element<std::size_t>(1, 1, 1, 2, 30, 99, 390, 1100));
  }
  return std::string(text::trimmed(text));
}

void check_invariants(const std::vector<Chunk>& chunks, const std::string& text) {
  std::string joined;
  for (const Chunk& chunk : chunks) {
    RC_ASSERT(text::trimmed(chunk.lead).empty());
    RC_ASSERT(!chunk.text.empty());
    RC_ASSERT(text::trimmed(chunk.text).size() == chunk.text.size());
    RC_ASSERT(chunk.text.size() <= kLongestChunk);
    RC_ASSERT(text::is_valid_utf8(chunk.text));
    joined += chunk.lead + chunk.text;
  }
  RC_ASSERT(joined == text);
}

RC_GTEST_PROP(Prose, IsItsChunksJoined, ()) {
  const std::string text = awkward_text();
  check_invariants(split_prose(text), text);
}

RC_GTEST_PROP(Code, IsItsChunksJoinedWhateverLinesAreGiven, ()) {
  const std::string text = awkward_text();
  const auto lines = *rc::gen::container<std::vector<std::size_t>>(rc::gen::inRange(0, 300));
  check_invariants(split_code(text, lines), text);
}

RC_GTEST_PROP(Prose, KeepsMostChunksAfterAnEdit, (unsigned seed)) {
  Author author(seed);
  const std::size_t size = 30'000;
  std::string text = *rc::gen::element(author.markdown(size), author.sentences(size, "\n"),
                                       author.sentences(size), author.words(size));
  const Texts before = texts_of(split_prose(text));
  const std::size_t at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, size));
  text.insert(at, author.words(*rc::gen::inRange<std::size_t>(0, 300)));
  // Of about forty. The bound is one of chance: most edits change one or two.
  const auto is_new = [&](const Chunk& chunk) { return !std::ranges::count(before, chunk.text); };
  RC_ASSERT(std::ranges::count_if(split_prose(text), is_new) <= 10);
}

TEST(Prose, IsOneChunkIfShort) {
  const std::string text = "# One\n\n" + Author().sentences(500) + "\n\n# Two\n\nMore.";
  EXPECT_THAT(split_prose(text), ElementsAre(Chunk{"", text}));
  EXPECT_THAT(split_prose(""), ElementsAre());
}

TEST(Prose, IsCutAtHeadingsFirst) {
  Author author;
  std::string text;
  for (int section = 0; section < 9; ++section) {
    text += fmt::format("## Part\n\n{}\n\n{}\n\n", author.sentences(400), author.sentences(400));
  }
  EXPECT_THAT(texts_of(split_prose(text)), AllOf(SizeIs(9), Each(StartsWith("## Part\n\n"))));
}

TEST(Prose, IsCutAtTheBestSeamThatItHas) {
  Author author;
  for (const auto& [text, lead, ending] :
       std::vector<std::array<std::string, 3>>{{author.sentences(9000, "\n"), "\n", "."},
                                               {author.sentences(9000), " ", "."},
                                               {author.words(9000), " ", ""},
                                               {repeated("これは文です。", 400), "", "。"},
                                               {repeated("😀", 2000), "", "😀"}}) {
    const std::vector<Chunk> chunks = split_prose(text);
    EXPECT_THAT(texts_of(chunks), Each(AllOf(EndsWith(ending), SizeIs(Ge(kShortestChunk)))));
    for (std::size_t next = 1; next < chunks.size(); ++next) EXPECT_EQ(chunks[next].lead, lead);
  }
}

RC_GTEST_PROP(Prose, KeepsFencesWholeAndHeadingsWithTheirText, (unsigned seed)) {
  Author author(seed);
  const auto up_to = [](std::size_t most) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, most));
  };
  const std::string code = "### Example\n\n" + author.fenced(up_to(1050));
  const std::string opening = "# Part\n\n## 1. Start\n\nFirst";
  const std::string text =
      fmt::format("{}\n{}\n{}\n\n{} {}", author.sentences(up_to(2000)), code,
                  author.sentences(up_to(2000)), opening, author.words(up_to(2000)));
  const Texts chunks = texts_of(split_prose(text));
  RC_ASSERT(testing::Value(chunks, Contains(HasSubstr(code))));
  RC_ASSERT(testing::Value(chunks, Contains(HasSubstr(opening))));
}

}  // namespace
}  // namespace sayso::convert
