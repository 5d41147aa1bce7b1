#include "encoder/prepared_file.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <tuple>

namespace sayso::encoder {
namespace {

constexpr std::size_t kPageSize = PreparedFile::kPageSize;
constexpr std::size_t kBytesPerPage = kPageSize + sizeof(std::uint64_t);
/// Large, aligned writes let Linux cache the file in large pieces, which are cheaper to map.
constexpr std::size_t kWriteSize = std::size_t{2} << 20;

/// Fletcher's sums in eight 64-bit lanes. It guards against accidents, at the speed of memory.
std::uint64_t checksum(const char* bytes, std::size_t page) {
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;
  constexpr std::size_t kPairs = kCacheLine / sizeof(Pair);
  std::array<Pair, kPairs> sums{};
  std::array<Pair, kPairs> weighted{};
  for (const char* line = bytes; line < bytes + kPageSize; line += kCacheLine) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kPairs; ++i) {
      Pair words;
      std::memcpy(&words, line + i * sizeof words, sizeof words);
      sums[i] += words;
      weighted[i] += sums[i];
    }
  }
  // Starting from the page's number catches pages that have moved, and a table of zeros.
  std::uint64_t mixed = page + 1;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kPairs; ++i) {
    for (const std::uint64_t lane : {sums[i][0], sums[i][1], weighted[i][0], weighted[i][1]}) {
      mixed = (mixed ^ (mixed >> 32) ^ lane) * 0x9E3779B97F4A7C15U;
    }
  }
  return mixed;
}

MappedFile map_model(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    throw Error(Failure::not_found, "there is no model at " + path.string(),
                "run `sayso model fetch`");
  }
  return MappedFile(path);
}

}  // namespace

PreparedFile::PreparedFile(const Path& path)
    : path_(path), file_(map_model(path)), verified_(file_.bytes().size() / kBytesPerPage) {
  if (!file_.bytes().starts_with(kSignature)) throw damaged("it is not in this release's format");
  if (file_.bytes().size() % kBytesPerPage != 0) throw damaged("it has the wrong length");
  read_manifest();
}

void PreparedFile::read_manifest() {
  const std::size_t end = (verified_.size() - 1) * kPageSize;
  manifest_ = at<Manifest>({end, kPageSize}, 0);
  const TokenizerTables& tables = manifest_.tokenizer;
  for (const Extent section :
       {tables.pieces, tables.specials, tables.scores, tables.charsmap, tables.replacements,
        manifest_.words, manifest_.positions, manifest_.layers}) {
    if (section.offset > end || section.size > end - section.offset ||
        section.offset % kCacheLine != 0) {
      throw damaged("a section is out of place");
    }
  }
  if (!manifest_.shape.supported()) throw damaged("it has an impossible shape");
}

void PreparedFile::verify_all() const { verify(0, verified_.size() * kPageSize); }

void PreparedFile::verify_page(std::size_t page) const {
  const char* start = file_.bytes().data();
  const auto* checksums =
      reinterpret_cast<const std::uint64_t*>(start + verified_.size() * kPageSize);
  if (checksum(start + page * kPageSize, page) != checksums[page]) {
    throw damaged(fmt::format("page {} has changed", page));
  }
  verified_[page].store(true, std::memory_order_relaxed);
}

Error PreparedFile::damaged(std::string_view symptom) const {
  return {Failure::damaged, fmt::format("the model {} is damaged: {}", path_.string(), symptom),
          "run `sayso model fetch`"};
}

PreparedWriter::PreparedWriter(const Path& path) : file_(path) {
  std::ignore = write_section(kSignature);
}

void PreparedWriter::write(std::string_view bytes) {
  pending_ += bytes;
  flush(pending_.size() / kWriteSize * kWriteSize);
}

Extent PreparedWriter::end_section() {
  const Extent section{section_start_, size() - section_start_};
  pad_to(kCacheLine);
  section_start_ = size();
  return section;
}

Extent PreparedWriter::write_section(std::string_view bytes) {
  write(bytes);
  return end_section();
}

void PreparedWriter::commit(const Manifest& manifest) {
  pad_to(kPageSize);
  write(bytes_of<Manifest>({&manifest, 1}));
  pad_to(kPageSize);
  flush(pending_.size());
  file_.write(bytes_of<std::uint64_t>(checksums_));
  file_.commit();
}

std::size_t PreparedWriter::size() const { return checksums_.size() * kPageSize + pending_.size(); }

void PreparedWriter::pad_to(std::size_t alignment) {
  pending_.append((alignment - size() % alignment) % alignment, '\0');
}

void PreparedWriter::flush(std::size_t bytes) {
  for (std::size_t offset = 0; offset < bytes; offset += kPageSize) {
    checksums_.push_back(checksum(&pending_[offset], checksums_.size()));
  }
  file_.write({pending_.data(), bytes});
  pending_.erase(0, bytes);
}

}  // namespace sayso::encoder
