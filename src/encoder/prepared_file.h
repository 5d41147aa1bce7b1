// A file of pages, each with a checksum that is verified when the page is first used.
//
// A hook uses a sixth of the default model's file and has no time to read the rest. This way it
// pays only for bytes that it is about to load anyway, and still never computes from a damaged one.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "encoder/format.h"

namespace sayso::encoder {

template <typename T>
[[nodiscard]] std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// Any number of threads may share one. Every method may throw Failure::damaged.
class PreparedFile {
 public:
  static constexpr std::size_t kPageSize = 4096;

  explicit PreparedFile(const Path& path);

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  /// `count` values of a section, from its `first` on, all in bounds and verified.
  template <typename T>
  [[nodiscard]] std::span<const T> read(Extent section, std::size_t first,
                                        std::size_t count) const {
    const std::size_t size = section.size / sizeof(T);
    if (first > size || count > size - first) throw damaged("a table points outside itself");
    const std::size_t begin = section.offset + first * sizeof(T);
    verify(begin, begin + count * sizeof(T));
    return {reinterpret_cast<const T*>(file_.bytes().data() + begin), count};
  }

  template <typename T>
  [[nodiscard]] const T& at(Extent section, std::size_t index) const {
    return read<T>(section, index, 1).front();
  }

  void verify_all() const;

  [[nodiscard]] Error damaged(std::string_view symptom) const;

 private:
  void verify(std::size_t begin, std::size_t end) const {
    for (std::size_t page = begin / kPageSize; page * kPageSize < end; ++page) {
      if (!verified_[page].load(std::memory_order_relaxed)) verify_page(page);
    }
  }
  void verify_page(std::size_t page) const;
  void read_manifest();

  Path path_;
  MappedFile file_;
  mutable std::vector<std::atomic<bool>> verified_;
  Manifest manifest_;
};

/// Writes sections one after another. The file appears on `commit`, and otherwise not at all.
class PreparedWriter {
 public:
  explicit PreparedWriter(const Path& path);

  void write(std::string_view bytes);
  /// Where all that was written since the last section is. Each starts on a cache line.
  [[nodiscard]] Extent end_section();
  [[nodiscard]] Extent write_section(std::string_view bytes);

  void commit(const Manifest& manifest);

 private:
  [[nodiscard]] std::size_t size() const;
  void pad_to(std::size_t alignment);
  void flush(std::size_t bytes);

  AtomicFile file_;
  std::string pending_;
  std::vector<std::uint64_t> checksums_;
  std::size_t section_start_ = 0;
};

}  // namespace sayso::encoder
