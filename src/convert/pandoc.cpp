#include <fmt/format.h>

#include "convert/readers.h"
#include "extract/layout.h"

namespace sayso::convert {
namespace {

constexpr Program kPandoc{"pandoc", "apt install pandoc", "brew install pandoc"};

/// Pandoc's Markdown is full of escapes and addresses, and its plain text loses headings, fences
/// and the rows of tables. This filter puts those into plain text, under a line for the title.
constexpr std::string_view kFilter = R"lua(
local stringify = pandoc.utils.stringify

local function verbatim(text) return pandoc.Para {pandoc.Str(text)} end

-- Of raw HTML, only the tags stay by which cleaning knows what to leave out.
local function private_tag(raw) return raw.text:lower():match '^</?private%f[%s>][^>]*>' end

function RawInline(raw) return private_tag(raw) and pandoc.Str(private_tag(raw)) or {} end
function RawBlock(raw) return private_tag(raw) and verbatim(private_tag(raw)) or {} end
function Image(image) return image.caption end
function HorizontalRule() return {} end
function CodeBlock(code) return verbatim('```\n' .. code.text .. '\n```') end

function Header(header)
  local text = stringify(header)
  return text == '' and {} or verbatim(('#'):rep(header.level) .. ' ' .. text)
end

-- A line for each row, unless the cells hold so much that the table is a page's layout.
function Table(whole)
  local simple = pandoc.utils.to_simple_table(whole)
  local rows = pandoc.List {simple.headers} .. simple.rows
  local lines, blocks, is_layout = pandoc.List(), pandoc.List(), false
  for _, row in ipairs(rows) do
    local cells = pandoc.List()
    for _, cell in ipairs(row) do
      cells:insert(stringify(pandoc.utils.blocks_to_inlines(cell, {pandoc.Space()})))
      blocks:extend(cell)
      is_layout = is_layout or #cells[#cells] > 400
    end
    if table.concat(cells) ~= '' then lines:insert(table.concat(cells, ' | ')) end
  end
  if not is_layout then blocks = {verbatim(table.concat(lines, '\n'))} end
  return pandoc.List {pandoc.Para(simple.caption)} .. blocks
end

function Pandoc(document)
  local function field(name) return stringify(document.meta[name] or {}) end
  local front = pandoc.List {verbatim('title:' .. field('title'):gsub('%s+', ' '))}
  -- Pandoc moves these paragraphs out of a Word file's text.
  if field 'sayso-format' == 'docx' then
    for _, name in ipairs {'title', 'subtitle', 'author', 'date', 'abstract'} do
      front:insert(verbatim(field(name)))
    end
  end
  return pandoc.Pandoc(front .. document.blocks)
end
)lua";

}  // namespace

Reading read_with_pandoc(Job& job, std::string_view format) {
  write_file(job.folder() / "filter.lua", kFilter);
  // Without the sandbox, a document could make pandoc fetch addresses and read files.
  const std::string printed =
      job.run(kPandoc, {"--sandbox", "--quiet", fmt::format("--from={}", format), "--to=plain",
                        "--wrap=none", "--lua-filter=filter.lua",
                        fmt::format("--metadata=sayso-format:{}", format), kInput});
  std::string_view text = printed;
  const std::string_view title = extract::take_line(text);
  return {.text = std::string(text), .title = std::string(title.substr(title.find(':') + 1))};
}

}  // namespace sayso::convert
