#include "memory/meaning.h"

#include <array>

#include "recall/embedding.h"

namespace sayso::memory {

void embed(Engine& engine, std::span<CleanDraft* const> drafts, unsigned threads) {
  std::vector<std::string> texts;
  for (const CleanDraft* draft : drafts) texts.push_back(recall::wording_of((*draft)->statement));
  engine.with_encoder([&](const encoder::Encoder* encoder) {
    if (encoder == nullptr) return;
    std::vector<store::Windows> vectors = encoder->embed_windows(texts, threads);
    for (std::size_t at = 0; at < drafts.size(); ++at)
      drafts[at]->set_vectors(std::move(vectors[at]));
  });
}

void embed(Engine& engine, CleanDraft& draft) { embed(engine, std::array{&draft}, 1); }

}  // namespace sayso::memory
