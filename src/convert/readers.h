// A reader for each format. Each reads its job's document. Private to this layer.
#pragma once

#include <string>
#include <string_view>

#include "convert/job.h"

namespace sayso::convert {

/// Not yet cleaned.
struct Reading {
  std::string text;
  std::string title{};
};

/// `format` is pandoc's name for it.
[[nodiscard]] Reading read_with_pandoc(Job& job, std::string_view format);
[[nodiscard]] Reading read_pdf(Job& job);
[[nodiscard]] Reading read_image(Job& job);
[[nodiscard]] Reading read_zip(Job& job);
[[nodiscard]] Reading read_with_catdoc(Job& job);
[[nodiscard]] Reading read_speech(Job& job, const Arguments& transcriber);

}  // namespace sayso::convert
