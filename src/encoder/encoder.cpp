#include "encoder/encoder.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iterator>

#include "encoder/forward.h"
#include "encoder/kernels/kernel.h"
#include "encoder/prepared_file.h"
#include "encoder/tokenizer.h"

namespace sayso::encoder {
namespace {

/// The opening and the closing token.
constexpr std::size_t kFrameTokens = 2;
/// No more of a text is read than this for each token that is wanted.
constexpr std::size_t kBytesPerToken = 256;
/// Enough rows to repay reading the weights, and few enough to stay in the cache.
constexpr std::size_t kBatchRows = 192;

Tokens first_tokens(const PreparedFile& file, std::string_view text, std::size_t limit) {
  return tokenize(file, text.substr(0, std::min(limit, text.size()) * kBytesPerToken), limit);
}

Tokens framed(const PreparedFile& file, std::span<const Token> tokens) {
  Tokens sequence{file.manifest().tokenizer.opening};
  std::ranges::copy(tokens, std::back_inserter(sequence));
  sequence.push_back(file.manifest().tokenizer.closing);
  return sequence;
}

/// Cuts the text into as few windows as will hold it, of equal length, and returns how many.
std::size_t append_windows(const PreparedFile& file, std::string_view text,
                           std::vector<Tokens>& windows) {
  const std::size_t room =
      std::min<std::size_t>(Encoder::kWindowTokens, file.manifest().shape.positions) - kFrameTokens;
  const Tokens tokens = first_tokens(file, text, room * Encoder::kMaxWindows);
  const std::size_t count = std::max<std::size_t>(1, (tokens.size() + room - 1) / room);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t begin = tokens.size() * i / count;
    const std::size_t end = tokens.size() * (i + 1) / count;
    windows.push_back(framed(file, std::span(tokens).subspan(begin, end - begin)));
  }
  return count;
}

std::vector<std::span<const Tokens>> in_batches(std::span<const Tokens> windows) {
  std::vector<std::span<const Tokens>> batches;
  while (!windows.empty()) {
    std::size_t count = 0;
    for (std::size_t rows = 0; count < windows.size() && rows + windows[count].size() <= kBatchRows;
         ++count) {
      rows += windows[count].size();
    }
    batches.push_back(windows.first(count));
    windows = windows.subspan(count);
  }
  return batches;
}
static_assert(kBatchRows >= Encoder::kWindowTokens);

std::vector<Vector> embed_all(const PreparedFile& file, const Kernel& kernel,
                              std::span<const Tokens> windows, unsigned threads) {
  const auto batches = in_batches(windows);
  std::vector<Vector> vectors(windows.size());
  std::atomic<std::size_t> next_batch = 0;
  const auto work = [&] {
    ForwardPass pass(file, kernel);
    for (std::size_t i = next_batch++; i < batches.size(); i = next_batch++) {
      std::ranges::move(pass.run(batches[i]),
                        vectors.begin() + (batches[i].data() - windows.data()));
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min<std::size_t>(threads, batches.size()); ++i) {
    others.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& other : others) other.get();
  return vectors;
}

}  // namespace

struct Encoder::Model {
  PreparedFile file;
  const Kernel& kernel;
};

Encoder::Encoder(const Path& prepared_file)
    : Encoder(prepared_file, *supported_kernels().front()) {}

Encoder::Encoder(const Path& prepared_file, const Kernel& kernel)
    : model_(std::make_unique<Model>(Model{PreparedFile(prepared_file), kernel})) {}

Encoder::Encoder(Encoder&& other) noexcept = default;
Encoder& Encoder::operator=(Encoder&& other) noexcept = default;
Encoder::~Encoder() = default;

std::string_view Encoder::id() const {
  const auto& id = model_->file.manifest().id;
  return {id.data(), id.size()};
}

std::size_t Encoder::dimensions() const { return model_->file.manifest().shape.width; }

std::string_view Encoder::kernel() const { return model_->kernel.name; }

Tokens Encoder::tokens(std::string_view text, std::size_t max_tokens) const {
  return framed(model_->file, first_tokens(model_->file, text, max_tokens));
}

Vector Encoder::embed(std::string_view text, std::size_t max_tokens) const {
  const std::size_t room = model_->file.manifest().shape.positions - kFrameTokens;
  const Tokens sequence = tokens(text, std::min(max_tokens, room));
  return ForwardPass(model_->file, model_->kernel).run({&sequence, 1}).front();
}

std::vector<std::vector<Vector>> Encoder::embed_windows(std::span<const std::string> texts,
                                                        unsigned threads) const {
  std::vector<Tokens> windows;
  std::vector<std::vector<Vector>> by_text;
  for (const std::string& text : texts)
    by_text.emplace_back(append_windows(model_->file, text, windows));

  std::vector<Vector> vectors = embed_all(model_->file, model_->kernel, windows, threads);
  for (auto next = vectors.begin(); auto& text_vectors : by_text) {
    for (Vector& vector : text_vectors) vector = std::move(*next++);
  }
  return by_text;
}

}  // namespace sayso::encoder
