// How an import and a restore go through their lines. Private to this layer.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "memory/import.h"
#include "memory/json_row.h"

namespace sayso::memory {

/// From the reader's current line to the end: `parse` turns a Row into an item outside the lock,
/// `prepare` sees a batch of them there, and `write` gives items to a Writer, a batch to a
/// transaction. A line that either finds fault with is reported and counted, and any other failure
/// ends the job.
template <typename Parse, typename Prepare, typename Write>
void write_in_batches(Engine& engine, Lines& lines, const ImportRequest& request,
                      ImportReport& report, Parse parse, Prepare prepare, Write write) {
  constexpr std::size_t kBatchRows = 1000;
  constexpr std::uint64_t kBatchBytes = 4 * 1024 * 1024;
  const auto reject = [&](std::uint64_t line, const Error& error) {
    ++report.bad;
    request.on_bad_line(line, error);
  };

  for (bool more = true; more;) {
    std::vector<std::pair<std::uint64_t, decltype(parse(Row(lines)))>> batch;
    const std::uint64_t start = lines.bytes_read();
    while (more && batch.size() < kBatchRows && lines.bytes_read() - start < kBatchBytes) {
      try {
        batch.emplace_back(lines.number(), parse(Row(lines)));
      } catch (const Error& error) {
        reject(lines.number(), error);
      }
      more = lines.advance();
    }

    prepare(batch);
    Writer writer(engine);
    for (const auto& [line, item] : batch) {
      try {
        write(writer, item);
      } catch (const Error& error) {
        if (error.failure() != Failure::invalid && error.failure() != Failure::denied) throw;
        reject(line, error);
      }
    }
    writer.commit();
    request.progress("importing", lines.bytes_read(), request.size);
  }
}

}  // namespace sayso::memory
