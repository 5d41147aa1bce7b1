#include "capture/said.h"

#include <ctime>
#include <sstream>
#include <utility>

#include "extract/directives.h"
#include "extract/markers.h"
#include "extract/prose.h"
#include "memory/sources.h"
#include "text/ascii.h"
#include "text/clean.h"

namespace sayso::capture {
namespace {

/// "Until Friday" means the user's Friday.
std::chrono::minutes utc_offset(Instant instant) {
  const std::time_t seconds = unix_ms(instant) / 1000;
  std::tm local{};
  ::localtime_r(&seconds, &local);
  return std::chrono::minutes{local.tm_gmtoff / 60};
}

/// What merely looked like a folder confines nothing.
std::string folder_named(const std::optional<std::string>& name, const Path& typed_in) {
  try {
    return name ? memory::recorded_folder(typed_in, *name) : "";
  } catch (const Error&) {
    return "";
  }
}

}  // namespace

std::string cleaned(const transcripts::Step& step, const memory::Settings& settings) {
  constexpr std::string_view kPrivate = "<private>";
  const bool is_typed = step.type == transcripts::Step::Type::prompt;
  std::string prose = text::clean(extract::without_injected(step.text),
                                  {.mask_personal_data = settings.mask_personal_data,
                                   .hide_unclosed_private = is_typed})
                          .text;
  if (text::ascii::lowered(prose).find(kPrivate) == std::string::npos) return prose;
  // A model that leaves the tag open is quoting a line or naming the tag, and hides no more.
  std::istringstream lines(std::exchange(prose, ""));
  for (std::string line; std::getline(lines, line);) {
    const bool has_tag = text::ascii::lowered(line).find(kPrivate) != std::string::npos;
    prose += (has_tag ? text::clean(line).text : line) + "\n";
  }
  return prose;
}

std::optional<memory::CleanDraft> clean_if_fit(memory::Draft draft,
                                               const memory::Settings& settings) {
  try {
    return memory::CleanDraft(std::move(draft), settings);
  } catch (const Error&) {
    return std::nullopt;
  }
}

Reply read_reply(std::string_view reply, Instant said_at) {
  extract::MarkedReply marked = extract::read_markers(reply);
  Reply read{.prose = std::move(marked.prose)};
  for (extract::Marker& marker : marked.markers) {
    read.markers.push_back({.channel = log::Channel::agent,
                            .source = std::string(memory::source::kMarker),
                            .at = said_at,
                            .statement = {.text = std::move(marker.text), .kind = marker.kind}});
  }
  return read;
}

std::vector<Finding> directives_in(std::string_view prompt, Instant said_at, const Path& folder) {
  std::vector<Finding> findings;
  for (extract::Directive& directive :
       extract::find_directives(prompt, said_at, utc_offset(said_at))) {
    findings.push_back({.channel = log::Channel::user,
                        .source = std::string(memory::source::kDirective),
                        .at = said_at,
                        .statement = {.text = std::move(directive.text),
                                      .kind = directive.kind,
                                      .valid_until = directive.until,
                                      .folder = folder_named(directive.folder, folder)}});
  }
  return findings;
}

}  // namespace sayso::capture
