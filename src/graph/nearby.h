// Reading only the claims around a few names. Private to this layer.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/sources.h"
#include "store/index.h"

namespace sayso::graph {

class Nearby {
 public:
  Nearby(memory::Engine& engine, const memory::Scope& scope);

  /// The claims, live or not, that have every word of the name but its stop words. Oldest first.
  [[nodiscard]] std::vector<store::Key> candidates(std::string_view name);
  /// Reads the newest `limit` live ones, and returns whether those were all.
  bool read(std::vector<store::Key> keys, std::size_t limit);
  /// Reads the proposals, and up to `limit` claims for each of these names and for each name that
  /// an alias or a merge ties to them. Call it once.
  void follow(std::vector<std::string> names, std::size_t limit);

  [[nodiscard]] Sources& sources() { return sources_; }

 private:
  const std::vector<store::Key>& keys_with(const std::string& term);
  [[nodiscard]] std::vector<std::string> names_tied_to(const std::string& name) const;

  memory::Engine& engine_;
  const memory::Scope& scope_;
  store::Selection selection_;
  std::map<std::string, std::vector<store::Key>> postings_;
  std::set<store::Key> read_;
  Sources sources_;
};

}  // namespace sayso::graph
