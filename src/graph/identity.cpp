#include "graph/identity.h"

#include <algorithm>
#include <map>
#include <optional>

#include "graph/names.h"

namespace sayso::graph {
namespace {

using log::Channel;

/// Sets of names that can be joined and never parted.
class Partition {
 public:
  void add() { parents_.push_back(parents_.size()); }
  void join(NameIndex kept, NameIndex other) { parents_[root(other)] = root(kept); }

  NameIndex root(NameIndex name) {
    while (parents_[name] != name) name = parents_[name] = parents_[parents_[name]];
    return name;
  }

 private:
  std::vector<NameIndex> parents_;
};

/// What was merged into what, kept so that a split can undo just one step.
class Merges {
 public:
  void merge(NameIndex into, NameIndex name) {
    if (root(name) != root(into)) parents_.emplace(root(name), root(into));
  }

  /// A name leaves with all that it brought. One that never went anywhere sends the others away.
  void split(NameIndex name) {
    if (parents_.erase(name) > 0) return;
    std::erase_if(parents_, [name](const auto& merge) { return merge.second == name; });
  }

  [[nodiscard]] const std::map<NameIndex, NameIndex>& parents() const { return parents_; }

 private:
  [[nodiscard]] NameIndex root(NameIndex name) const {
    while (parents_.contains(name)) name = parents_.at(name);
    return name;
  }

  std::map<NameIndex, NameIndex> parents_;
};

/// What decides whether a name is free to be an alias.
struct History {
  std::optional<log::Clock> first_used;
  Channel highest_rank{};
  std::optional<log::Clock> last_split;
  bool is_alias = false;

  void use(const log::Clock& clock, Channel rank) {
    first_used = std::min(first_used.value_or(clock), clock);
    highest_rank = std::max(highest_rank, rank);
  }

  /// Below the user, an alias must come before every use of the name and rank with them all.
  /// Otherwise it would merge two entities.
  [[nodiscard]] bool allows_alias(const Claim& claim) const {
    const log::Clock& given = claim.position.clock;
    if (is_alias || last_split > given) return false;
    return claim.rank >= Channel::user ||
           (first_used.value_or(given) >= given && highest_rank <= claim.rank);
  }
};

class Resolver {
 public:
  Identity resolve(const Sources& sources) && {
    for (const Claim& claim : sources.claims) {
      for (const Named& named : claim.names) {
        const NameIndex name = enter(named.key, named.mention.name);
        histories_[name].use(claim.first_recorded, claim.rank);
      }
    }
    for (const std::string& name : sources.unread) enter_as_users(name);

    for (const Decision& decision : sources.decisions) apply(decision);
    for (const auto& [name, into] : merges_.parents()) entities_.join(into, name);
    for (const Claim& claim : sources.claims) apply_aliases(claim);
    for (const log::Motion& merge : sources.asked) {
      const NameIndex into = enter(merge.entities.front());
      for (const std::string& name : merge.entities) families_.join(into, enter(name));
    }

    for (NameIndex name = 0; name < identity_.names.size(); ++name) {
      identity_.names[name].root = entities_.root(name);
      identity_.names[name].family = families_.root(name);
    }
    return std::move(identity_);
  }

 private:
  NameIndex enter(const std::string& key, const std::string& spelling) {
    const auto [known, is_new] = identity_.by_key.try_emplace(key, identity_.names.size());
    if (is_new) {
      identity_.names.push_back({spelling});
      histories_.emplace_back();
      entities_.add();
      families_.add();
    }
    return known->second;
  }

  NameIndex enter(const std::string& spelling) { return enter(key_of(spelling), spelling); }

  NameIndex enter_as_users(const std::string& spelling) {
    const NameIndex name = enter(spelling);
    histories_[name].highest_rank = Channel::user;
    return name;
  }

  void apply(const Decision& decision) {
    const NameIndex first = enter(decision.motion.entities.front());
    for (const std::string& spelling : decision.motion.entities) {
      const NameIndex name = enter_as_users(spelling);
      if (decision.motion.action == log::Action::merge) {
        merges_.merge(first, name);
        families_.join(first, name);
      } else {
        merges_.split(name);
        histories_[name].last_split = decision.position.clock;
      }
    }
  }

  void apply_aliases(const Claim& claim) {
    for (const Named& named : claim.names) {
      for (const std::string& spelling : named.mention.aliases) {
        const NameIndex name = identity_.by_key.at(named.key);
        const NameIndex alias = enter(spelling);
        if (alias == name) continue;
        identity_.aliases.emplace_back(name, alias);
        History& history = histories_[alias];
        const bool holds = history.allows_alias(claim);
        if (holds) entities_.join(name, alias);
        if (holds || history.last_split) families_.join(name, alias);
        history.is_alias |= holds;
      }
    }
  }

  Identity identity_;
  std::vector<History> histories_;
  Merges merges_;
  Partition entities_;
  Partition families_;
};

}  // namespace

Identity identify(const Sources& sources) { return Resolver().resolve(sources); }

}  // namespace sayso::graph
