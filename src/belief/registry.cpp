#include "belief/registry.h"

#include <algorithm>

#include "belief/reachable.h"
#include "text/unicode.h"

namespace sayso::belief {
namespace {

using log::EventType;

std::string text_of(const log::Event& event) {
  return event.content ? event.content->statement.text : "";
}

Name name_in(const log::Event& event) { return {text_of(event), text::comparable(text_of(event))}; }

}  // namespace

ProjectId global_project(const ActorId& actor) { return log::project_id(actor, kGlobalNonce); }

void Registry::apply(const log::Event& event) {
  const log::Header& header = event.header;
  if (!log::is_registry_type(header.type)) return;
  members_.clear();
  // These lie in a person's global project, of which teammates get nothing else.
  if (header.type == EventType::enrol || header.type == EventType::revoke) {
    keys_.apply(event);
    return;
  }

  const bool is_personal = header.stream.lane == log::Lane::personal;
  if (is_personal) owners_.insert(header.actor);
  Project& project = projects_[event.project()];
  project.id = event.project();

  if (header.type == EventType::found) {
    const auto& nonce = header.operands.nonce;
    if (!nonce || log::project_id(header.actor, *nonce) != project.id) return;
    project.founded =
        std::min(project.founder ? project.founded : Instant::max(), header.clock.wall);
    project.founder = header.actor;
    project.nonce = *nonce;
    offer_name(project, event);
  } else if (header.type >= EventType::hint_remote && header.type <= EventType::hint_folder) {
    const auto give = [&](Hints& hints) {
      log::Clock& given = hints[{header.type, text_of(event)}];
      given = std::max(given, header.clock);
    };
    give(project.hints);
    if (is_personal) give(project.personal_hints);
  } else if (header.channel >= log::Channel::user) {
    apply_user_act(event);
  }
}

void Registry::apply_user_act(const log::Event& event) {
  const EventType type = event.header.type;
  const ActorId& actor = event.header.actor;
  const log::Operands& operands = event.header.operands;
  Project& project = projects_.at(event.project());

  if (type == EventType::rename) {
    offer_name(project, event);
  } else if ((type == EventType::unite || type == EventType::separate) && operands.other_project) {
    united_[project.id][*operands.other_project].offer(event, type == EventType::unite);
    united_[*operands.other_project][project.id].offer(event, type == EventType::unite);
  } else if ((type == EventType::admit || type == EventType::dismiss) && operands.other_actor) {
    project.roster.apply(event);
    if (type == EventType::admit && operands.role == log::Role::admin) {
      project.appointments.emplace(actor, *operands.other_actor);
    }
  } else if (type == EventType::succeed && operands.other_actor &&
             event.header.stream.lane == log::Lane::personal) {
    // Only the personal lane, which no teammate can send, may say that two actors are one person.
    successions_[actor].insert(*operands.other_actor);
    successions_[*operands.other_actor].insert(actor);
  }
}

void Registry::offer_name(Project& project, const log::Event& event) {
  const bool is_personal = event.header.stream.lane == log::Lane::personal;
  if (project.has_personal_name && !is_personal) return;
  const auto former = by_name_.find(project.name.get().written);
  if (former != by_name_.end()) former->second.erase(project.id);
  if (is_personal && !std::exchange(project.has_personal_name, true)) project.name = {};
  project.name.offer(event, name_in(event));
  by_name_[project.name.get().written].insert(project.id);
}

std::vector<ProjectId> Registry::named(const std::string& name) const {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return {};
  return {found->second.begin(), found->second.end()};
}

std::string Registry::name(const ProjectId& project) const {
  const auto found = projects_.find(project);
  if (found == projects_.end() || found->second.name.get().written.empty())
    return project.short_hex();
  return found->second.name.get().written;
}

bool Registry::is_global(const ProjectId& project) const {
  const auto found = projects_.find(project);
  if (found == projects_.end()) return false;
  const auto& founder = found->second.founder;
  return founder && global_project(*founder) == project;
}

std::vector<ProjectId> Registry::scope(const ProjectId& project) const {
  return reachable(project, [this](const ProjectId& member) { return partners(member); });
}

std::vector<ProjectId> Registry::partners(const ProjectId& project) const {
  std::vector<ProjectId> partners;
  if (const auto found = united_.find(project); found != united_.end()) {
    for (const auto& [partner, united] : found->second) {
      if (united.get()) partners.push_back(partner);
    }
  }
  return partners;
}

std::vector<ActorId> Registry::selves(const ActorId& actor) const {
  return reachable(actor, [this](const ActorId& self) {
    const auto found = successions_.find(self);
    return found == successions_.end() ? std::set<ActorId>{} : found->second;
  });
}

bool Registry::is_actors_own(const log::Event& event) const {
  return keys_.belongs_to(event.header.actor, event.header.stream.key);
}

bool Registry::same_person(const ActorId& one, const ActorId& other) const {
  return one == other || std::ranges::binary_search(selves(one), other);
}

bool Registry::is_admin(const ProjectId& project, const ActorId& actor) const {
  const auto found = projects_.find(project);
  if (found == projects_.end()) return false;
  const auto& founder = found->second.founder;
  if (!founder) return false;
  const auto admins = reachable(*founder, [&](const ActorId& admin) {
    std::vector<ActorId> next = selves(admin);
    for (const auto& [by, appointed] : found->second.appointments) {
      if (by == admin) next.push_back(appointed);
    }
    return next;
  });
  return std::ranges::binary_search(admins, actor);
}

const Members& Registry::members(const ProjectId& project) const {
  const auto [known, is_new] = members_.try_emplace(project);
  const auto found = projects_.find(project);
  if (is_new && found != projects_.end() && found->second.founder) {
    known->second = found->second.roster.members(*found->second.founder, keys_);
  }
  return known->second;
}

std::optional<log::Role> Registry::role(const ProjectId& project, const ActorId& actor) const {
  const auto member = members(project).find(actor);
  return member == members(project).end() ? std::nullopt : member->second.role();
}

bool Registry::counts(const log::Event& event) const {
  const log::Header& header = event.header;
  if (!keys_.of(header.actor).empty() &&
      header.clock >= keys_.signs_until(header.actor, header.stream.key)) {
    return false;
  }
  const auto member = members(event.project()).find(header.actor);
  return member == members(event.project()).end() || owners_.contains(header.actor) ||
         header.clock < member->second.writes_until().value_or(kForever);
}

}  // namespace sayso::belief
