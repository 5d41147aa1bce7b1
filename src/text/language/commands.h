#pragma once

#include "text/word_list.h"

namespace sayso::text::language {

/// Programs whose names, in running text, usually start a command.
inline constexpr WordList kPrograms{
    "apt apt-get aws brew bun bundle cargo cd chmod cmake composer cp ctest curl deno docker "
    "dotnet "
    "gcloud gh git go gradle helm kubectl make mix mv mvn node npm npx pip pnpm poetry psql pytest "
    "python python3 rails rake rm rsync sayso ssh sudo systemctl terraform uv yarn"};

}  // namespace sayso::text::language
