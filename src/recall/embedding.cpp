#include "recall/embedding.h"

#include <fmt/format.h>

#include <span>

#include "store/index.h"

namespace sayso::recall {
namespace {

/// Empty if the memory is gone, or is of a form that no search finds.
std::string wording_at(store::Index& index, store::Key key) {
  const auto memory = index.memory(key);
  return memory && memory->statement.is_searchable() ? wording_of(memory->statement) : "";
}

}  // namespace

std::string wording_of(const log::Statement& statement) {
  std::string wording = statement.text;
  if (wording.find(statement.subject) == std::string::npos) {
    wording.insert(0, statement.subject + ": ");
  }
  if (!statement.speaker.empty()) wording.insert(0, statement.speaker + ": ");
  if (!statement.tags.empty()) wording += fmt::format(" ({})", fmt::join(statement.tags, ", "));
  if (!statement.body.empty()) wording += "\n" + statement.body;
  return wording;
}

std::uint64_t count_backlog(store::Store& store, const embedding::Embedder& embedder) {
  return store.index().count_backlog(embedder.id());
}

void embed_memories(store::Store& store, const embedding::Embedder& embedder,
                    std::span<const store::Key> keys, embedding::Effort effort) {
  store::Index& index = store.index();
  std::vector<std::string> texts;
  for (const store::Key key : keys) texts.push_back(wording_at(index, key));
  const auto vectors = embedder.passages(texts, effort);

  const auto transaction = store.begin();
  for (std::size_t at = 0; at < keys.size(); ++at) {
    if (wording_at(index, keys[at]) != texts[at]) continue;
    index.put_vectors(keys[at], embedder.id(), texts[at].empty() ? store::Windows{} : vectors[at]);
  }
  transaction->commit();
}

}  // namespace sayso::recall
