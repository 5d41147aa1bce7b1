// The store against a model that is too simple to be wrong: it knows no events, links or clusters,
// and answers for the past by replaying less.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "store/index.h"
#include "store/past.h"
#include "store/testing.h"

namespace sayso::store {
namespace {

using belief::Policy;
using log::Channel;
using log::EventType;
using log::Relation;

struct Voice {
  std::size_t person;
  Channel rank;
  const char* agent;
};

constexpr std::array kVoices = {Voice{0, Channel::user, ""}, Voice{1, Channel::user, ""},
                                Voice{0, Channel::agent, "claude"},
                                Voice{0, Channel::agent, "codex"}, Voice{0, Channel::import, ""}};
/// The first letter is the subject.
constexpr std::array kClaims = {"qred", "qgreen", "qblue", "cred", "cgreen"};

/// The step with index `n` is recorded at the millisecond `n`.
struct Step {
  EventType type{};
  std::size_t voice = 0;
  std::string claim;
  int said = 0;
  /// The step that a hold, release or retraction is about.
  std::size_t target = 0;
};

using Steps = std::vector<Step>;
using Beliefs = std::map<std::string, std::string>;

Steps random_steps(std::uint32_t seed, int count) {
  using enum EventType;
  constexpr std::array kActs = {forget, forget, pin, unpin, retract, release};
  std::mt19937 random(seed);
  Steps steps;
  std::vector<std::size_t> sayings;
  while (std::ssize(steps) < count) {
    Step step{claim, random() % kVoices.size(), kClaims.at(random() % kClaims.size()),
              static_cast<int>(steps.size())};
    if (!sayings.empty() && random() % 3 == 0) {
      step.type = kActs.at(random() % kActs.size());
      step.target = sayings[random() % sayings.size()];
      step.claim = steps[step.target].claim;
      steps.push_back(step);
      continue;
    }
    if (random() % 4 == 0) step.said -= static_cast<int>(random() % 10);
    sayings.push_back(steps.size());
    steps.push_back(step);
    if (random() % 6 == 0) steps.push_back({hold, 0, step.claim, step.said, sayings.back()});
  }
  return steps;
}

class Model {
 public:
  Model(const Steps& steps, Policy policy, int as_of, int valid_at)
      : steps_(steps), policy_(policy), as_of_(as_of), valid_at_(valid_at) {
    for (const char* text : kClaims) add(text);
    std::ranges::sort(claims_, {}, &Claim::when);
  }

  Beliefs beliefs() {
    each_pair([&](Claim& earlier, const Claim& later) {
      const bool wins = policy_ == Policy::newest || later.rank > earlier.rank ||
                        (later.rank == earlier.rank && is_one_author(earlier, later));
      if (wins && earlier.status == "current") earlier.status = "superseded";
    });
    each_pair([](const Claim& earlier, Claim& later) {
      const bool stands = earlier.status == "current" || earlier.status == "challenge";
      if (stands && later.status == "current" && later.rank < earlier.rank)
        later.status = "challenge";
    });
    each_pair([](Claim& earlier, Claim& later) {
      const auto is_live = [](const Claim& one) {
        return one.status == "current" || one.status == "disputed";
      };
      if (is_live(earlier) && is_live(later)) earlier.status = later.status = "disputed";
    });
    Beliefs beliefs;
    for (const Claim& claim : claims_) beliefs[claim.text] = claim.status;
    return beliefs;
  }

 private:
  struct Claim {
    std::string text;
    std::size_t voice = 0;
    Channel rank{};
    std::pair<int, std::size_t> when;
    std::string status = "current";
    bool counts = true;
  };

  static bool is_one_author(const Claim& one, const Claim& other) {
    const Voice& first = kVoices.at(one.voice);
    const Voice& second = kVoices.at(other.voice);
    return first.person == second.person &&
           (first.rank == Channel::user || std::string_view(first.agent) == second.agent);
  }

  template <typename Visit>
  void each_pair(Visit visit) {
    for (Claim& earlier : claims_) {
      for (Claim& later : claims_) {
        if (earlier.when < later.when && earlier.text[0] == later.text[0] && earlier.counts &&
            later.counts) {
          visit(earlier, later);
        }
      }
    }
  }

  [[nodiscard]] Channel rank_of(std::size_t step) const {
    return kVoices.at(steps_[step].voice).rank;
  }

  [[nodiscard]] std::vector<std::size_t> known(const std::string& text) const {
    std::vector<std::size_t> known;
    for (std::size_t at = 0; at < steps_.size(); ++at) {
      const Step& step = steps_[at];
      const bool is_correction = step.type >= EventType::hold;
      const std::size_t recorded = step.type == EventType::hold ? step.target : at;
      if (step.claim == text && std::cmp_less_equal(recorded, as_of_) &&
          (is_correction || step.said <= valid_at_)) {
        known.push_back(at);
      }
    }
    return known;
  }

  /// 0 if the saying counts, 1 if it is held and 2 if it is retracted.
  [[nodiscard]] int doubt(std::size_t saying) const {
    int doubt = 0;
    for (const std::size_t at : known(steps_[saying].claim)) {
      if (steps_[at].target != saying) continue;
      if (steps_[at].type == EventType::hold && rank_of(saying) < Channel::user) doubt = 1;
      if (steps_[at].type == EventType::retract && rank_of(at) == Channel::user) doubt = 2;
      if (steps_[at].type == EventType::release && rank_of(at) == Channel::user) doubt = 0;
    }
    return doubt;
  }

  [[nodiscard]] std::optional<std::size_t> pinned_at(const std::string& text) const {
    std::optional<std::size_t> pin;
    for (const std::size_t at : known(text)) {
      if (rank_of(at) < Channel::user) continue;
      if (steps_[at].type == EventType::pin && !pin) pin = at;
      if (steps_[at].type == EventType::unpin) pin.reset();
    }
    return pin;
  }

  void add(const std::string& text) {
    std::vector<std::size_t> sayings = known(text);
    std::erase_if(sayings, [&](std::size_t at) { return steps_[at].type != EventType::claim; });
    if (sayings.empty()) return;
    const auto pin = pinned_at(text);
    const std::size_t lead = std::ranges::max(sayings, {}, [&](std::size_t at) {
      const bool has_a_say = !pin || at < pin || rank_of(at) == Channel::user;
      return std::tuple(-doubt(at), has_a_say, rank_of(at), steps_[at].said, at);
    });
    Claim claim{
        text, steps_[lead].voice, pin ? Channel::user : rank_of(lead), {steps_[lead].said, lead}};
    claim.counts = doubt(lead) == 0;
    if (!claim.counts) claim.status = doubt(lead) == 1 ? "held" : "retracted";
    for (const std::size_t at : known(text)) {
      const bool prevails =
          rank_of(at) > rank_of(lead) || std::pair(steps_[at].said, at) > claim.when;
      if (steps_[at].type == EventType::forget && rank_of(at) >= claim.rank && prevails)
        claim.status = "forgotten";
    }
    claims_.push_back(claim);
  }

  const Steps& steps_;
  Policy policy_;
  int as_of_, valid_at_;
  std::vector<Claim> claims_;
};

std::vector<log::Event> events_of(const Steps& steps) {
  std::vector<log::Event> events;
  std::array people{log::TestWriter("a"), log::TestWriter("b")};
  std::map<std::string, EventId> first;
  for (const Step& step : steps) {
    const Voice& voice = kVoices.at(step.voice);
    log::Header header{
        .clock = {from_unix_ms(std::ssize(events))}, .type = step.type, .channel = voice.rank};
    std::optional<log::Content> content;
    if (step.type == EventType::claim) {
      content = {.statement = {.text = step.claim, .subject_key = step.claim.substr(0, 1)},
                 .origin = {.at = from_unix_ms(step.said), .agent = voice.agent}};
      if (first.contains(step.claim)) header.links = {{Relation::restates, first[step.claim]}};
    } else {
      header.links = {{Relation::about,
                       step.type >= EventType::hold ? events[step.target].id : first[step.claim]}};
    }
    events.push_back(people.at(voice.person).write(std::move(header), content));
    first.try_emplace(step.claim, events.back().id);
  }
  return events;
}

/// Folded after every `batch` events, and then again by the policy.
std::unique_ptr<Store> store_of(const std::vector<log::Event>& events, std::size_t batch,
                                Policy policy) {
  auto store = new_store();
  const auto transaction = store->begin();
  for (std::size_t count = 1; const log::Event& event : events) {
    transaction->append(event);
    if (count++ % batch == 0) transaction->fold();
  }
  transaction->commit();
  if (policy != store->policy()) store->set_policy(policy, no_progress);
  return store;
}

/// Also checks that a listing and the index select the same live claims.
Beliefs beliefs_of(Store& store, Instant now) {
  const Selection live{.projects = {{}}, .live_at = now};
  Beliefs beliefs;
  std::size_t live_ones = 0;
  for (const belief::Memory& memory : store.memories({.projects = {{}}}, Order::newest, 100)) {
    beliefs[memory.statement.text] = name_of(memory.status(now));
    const std::array key{store.index().key_of(memory.id).value()};
    RC_ASSERT(store.index().outlines(live, key, 1).empty() != memory.is_live(now));
    if (memory.is_live(now)) ++live_ones;
  }
  RC_ASSERT(store.count_memories(live) == live_ones);
  return beliefs;
}

RC_GTEST_PROP(Model, TheStoreBelievesWhatItDoesNowAndFromEveryVantage, ()) {
  const int count = *rc::gen::inRange(5, 40);
  const Steps steps =
      random_steps(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()), count);
  const std::vector<log::Event> events = events_of(steps);
  const Policy policy =
      *rc::gen::weightedElement<Policy>({{3, Policy::ranked}, {1, Policy::newest}});

  constexpr int kNow = 1000;
  RC_ASSERT(beliefs_of(*store_of(events, 1, policy), from_unix_ms(kNow)) ==
            Model(steps, policy, kNow, kNow).beliefs());
  const int then = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
  for (const auto& [as_of, valid_at] : {std::pair(then, kNow), {kNow, then}, {then, then - 3}}) {
    const auto past = look_back(store_of(events, events.size(), policy),
                                {from_unix_ms(as_of), from_unix_ms(valid_at)});
    RC_ASSERT(beliefs_of(*past, from_unix_ms(then)) ==
              Model(steps, policy, as_of, valid_at).beliefs());
  }
}

TEST(Model, TheStepsReachEveryOutcome) {
  std::set<std::string> statuses;
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    const Steps steps = random_steps(seed, 25);
    for (const auto& [text, status] : Model(steps, Policy::ranked, 99, 99).beliefs())
      statuses.insert(status);
  }
  EXPECT_EQ(statuses.size(), 7);
}

}  // namespace
}  // namespace sayso::store
