// How people speak of themselves in English. Private to this layer.
#pragma once

#include <array>

#include "extract/language/language.h"

namespace sayso::extract::personal {

inline constexpr WordList kFillers{
    "and but so also well oh ok okay yes yeah no hi hello hey thanks btw fyi actually anyway "
    "honestly personally plus because since as though although unfortunately sadly currently now "
    "remember note that please ,"};
inline constexpr WordList kJoiners{", and but so because since although though"};
inline constexpr WordList kAdverbs{
    "really absolutely totally also still currently now just recently usually always never often "
    "mostly mainly generally normally rarely only actually definitely strongly finally much no "
    "longer very quite"};
inline constexpr WordList kTitles{"mr mrs ms dr prof st"};
inline constexpr WordList kAfterthoughts{"btw fyi lol haha tbh too please thanks anyway"};

/// After a joiner, one of these starts a clause that is no longer about the speaker.
inline constexpr WordList kTurnsAway{
    "what which who where when why how any can could would should will do does did is are please "
    "give tell show suggest recommend help find make keep let lets you it its there that this we "
    "he she they right thanks maybe looking wondering trying hoping nothing nobody everyone"};
/// After a joiner, one of these has the speaker as its subject.
inline constexpr WordList kOwnVerbs{
    "am live work study teach speak own love like prefer hate enjoy have dont cant need want go "
    "get take use play sing drive run eat write volunteer commute manage"};
/// After a clause with one of these, such a verb is only wished for too.
inline constexpr Phrases kIntentions{
    "want|plan|planning|going|hope|hoping|need|like|love|used|have|decided|intend|trying to;"
    "i 'll|will|'d|would|might|may|could|should|can|must"};
/// "I" after one of these goes on with the clause.
inline constexpr WordList kSubordinators{
    "when whenever where wherever while before after until that which who what how why if as than "
    "once unless anything everything things and"};
inline constexpr Phrases kMyClause{
    "^ my _ _? _? is|are|'s|was|were|has|have|works|lives|loves|likes|hates"};

/// From here on, the message is not in its writer's own voice.
inline constexpr Phrases kPretences{
    "suppose|imagine|pretend|hypothetically|roleplay|role-play|translate|rewrite|rephrase|"
    "proofread|paraphrase; act as; role play; lets say|play; let 's say|play; in character;"
    "^ here 's|is|are; fix|check|correct|edit|improve|summarize|summarise|polish the|this|my"};
/// The sentence reports a fault, and what "I" do in it only leads up to that.
inline constexpr Phrases kFaults{
    "but|and it|nothing returns|fails|crashes|crashed|throws|breaks|hangs|doesnt|wont|happens"};
/// None of the message was meant.
inline constexpr Phrases kJokes{"just|only kidding|joking; ^ jk|kidding|joking; jk $"};
/// What follows in the sentence is not asserted.
inline constexpr Phrases kSuppositions{
    "if|unless|assume|wish|said|says|wrote|told|thinks|thought; ^ write|say"};
/// The clause means nothing outside the conversation, or is not sure.
inline constexpr Phrases kVetoes{
    "you|your|yours|maybe|might|perhaps|probably|following|below|above;"
    "it; prefer|like|love a|b|c|1|2|3 $; interested in hearing|seeing|knowing;"
    "always|never|usually|often get|see;"
    "that|them|here|either|neither|both|one|ones|to $;"
    "like|love|hate|prefer|enjoy|use|have|get|do|on that|how|what|when;"
    "question|questions|idea|problem|issue|bug|error|request|feeling|doubt|point|guess|bad|mistake|"
    "option|answer|response|version $;"
    "a|an _? question|idea|problem|issue|bug|error|request|feeling|doubt;"
    "'m|am a|an _? bit|little|tad|idiot|fool|mess|moron|dummy|genius|failure|disaster;"
    "hate to ask|say|admit|bother|tell|break; work out to;"
    "starting|writing|reading to; starting|taking over|again;"
    "never|always *ed|got|saw|knew|meant|was|had|did|heard|forget;"
    "^ my _ _? is|are|'s not|wrong|missing|broken|down|spelled|spelt|misspelled|incorrect|too|sick|"
    "ill|tired|angry|mad|upset|*ing"};
/// These point at something in the conversation, unless they name a time.
inline constexpr Phrases kPointers{"this|these|those"};
inline constexpr Phrases kTimes{
    "this|these morning|afternoon|evening|week|weekend|month|year|spring|summer|autumn|fall|winter|"
    "semester|days|*day"};
/// So does what follows these, unless it is a name or a kind of thing.
inline constexpr Phrases kDefinite{
    "like|love|hate|prefer|enjoy|dislike|use|play|reading|writing|building|starting|taking the _"};
inline constexpr WordList kKindsOfThing{
    "piano guitar violin cello drums flute bass saxophone trumpet beach sea ocean mountains "
    "outdoors countryside gym cold heat rain metric imperial"};

// These are matched with the adverbs left out.
inline constexpr Phrases kPreferences{
    "^ i love|like|enjoy|prefer|hate|dislike|adore|avoid _; ^ i dont like|enjoy|eat|drink _;"
    "^ i do not like|enjoy|eat|drink _; ^ i cant|cannot stand _;"
    "^ my favorite|favourite|preferred _ ~ is|are|'s _;"
    "^ i 'm|am not? a big|huge? fan of; ^ i 'm|am not? into|interested|passionate|fond _"};
inline constexpr Phrases kLasting{
    "^ i dont? live|reside|work|study|teach|speak|own|drive|play|use|manage|volunteer|commute _;"
    "^ i run|sing a|an|in ~ business|company|studio|shop|agency|restaurant|startup|band|choir;"
    "^ i was born|raised; ^ i grew up; ^ i 've|have? graduated|retired|studied;"
    "^ i 've|have? moved|relocated back? to|from;"
    "^ i 'm|am a|an _; ^ i 'm|am not a vegan|vegetarian|student|smoker|native|morning;"
    "^ i 'm|am from|based|originally _; ^ i 'm|am _ years|year old;"
    "^ i 'm|am not? allergic|intolerant|vegan|vegetarian|pescatarian|married|single|divorced|"
    "engaged|retired|diabetic|deaf|blind|colorblind|dyslexic|left-handed|fluent|lactose|"
    "gluten-free|self-employed;"
    "^ i cant|cannot eat|drink|drive|swim;"
    "^ i 've|have been vegan|vegetarian|married|sober|a|an ~ for|since;"
    "^ i 'm|am afraid|scared of _;"
    "^ i 've|have been *ing ~ for|since ~ year|years|months|childhood; ^ i go by _;"
    "^ my name is|'s _ _? _? $;"
    "^ my birthday|age|job|role|address|email|timezone|pronouns|hometown|major|budget|goal|hobby|"
    "hobbies is|are|'s _; ^ my native|first|mother|main language|tongue is"};
/// Most that people "have" in a chat is the matter in hand: a list, a file, a function.
inline constexpr Phrases kHaving{"^ i dont? 've|have got?"};
inline constexpr Phrases kBelongings{
    "^ _? _? _? wife|husband|partner|girlfriend|boyfriend|son|sons|daughter|daughters|kid|kids|"
    "children|baby|toddler|twins|sister|sisters|brother|brothers|siblings|grandchildren;"
    "^ _? _? _? dog|dogs|cat|cats|puppy|kitten|rabbit|horse|parrot|pets|retriever|labrador|beagle;"
    "^ _? _? _? car|bike|motorbike|motorcycle|house|apartment|garden|mortgage|oven;"
    "^ _? _? _? degree|phd|doctorate|mba|licence|license; ^ a background in;"
    "^ _? _? _? diabetes|asthma|celiac|coeliac|adhd|arthritis|dyslexia|epilepsy|insomnia|migraines|"
    "allergy|allergies|intolerance"};
/// What lasts for some days at most.
inline constexpr Phrases kAppointments{
    "^ _? _? _? meeting|exam|interview|appointment|deadline|flight|cold|fever|headache|"
    "presentation|trip|lesson|wedding|party"};
inline constexpr Phrases kRecurrences{"every|each|weekly|daily|monthly|*days"};
inline constexpr Phrases kRelative{
    "^ my _? wife|husband|partner|girlfriend|boyfriend|son|daughter|mother|father|mom|mum|dad|"
    "sister|brother|parents|kids|children|dog|cat|manager|boss|doctor|company"};
/// What lasts, of a relative.
inline constexpr Phrases kTraits{
    "^ is|are|has|works|work|lives|live|loves|love|likes|hates|studies|turns|speaks _;"
    "^ 's a|an|called|named; ^ 's name|birthday is"};
/// With the adverbs.
inline constexpr Phrases kHabits{"^ i always|usually|never|often|normally|rarely _ _"};
inline constexpr Phrases kPassing{
    "^ i 'm|am planning|preparing|working|learning|studying|training|building|writing|reading|"
    "moving|travelling|traveling|flying|visiting|staying|starting|recovering|saving|renovating|"
    "applying|attending|organizing|organising|meeting|hosting _;"
    "^ i 'm|am pregnant; ^ i 'm|am expecting a baby; ^ i 'm|am getting married;"
    "^ i 'm|am taking a|an ~ course|class; ^ i 'm|am on holiday|vacation|leave;"
    "^ i plan|intend|decided to _; ^ i 've|have? bought|adopted|joined|booked|quit|launched _;"
    "^ i 've|have? started|finished ~ job|degree|course|school|college|university|business"};
/// The day that these name is past.
inline constexpr Phrases kDone{
    "^ i 've|have? bought|adopted|joined|quit|launched|started|finished"};
/// These count only if they name a day.
inline constexpr Phrases kDated{
    "^ i 'm|am in|at|away|off|going|leaving|running|seeing|giving _; ^ i 'll|will be in|at|away|on;"
    "^ i start|leave|fly _ _"};
/// A name must follow.
inline constexpr Phrases kNaming{"^ call me"};

/// When something that is said to happen is over.
inline constexpr auto kEndings = std::to_array<Ending>({
    {"every|each|since|last _; ago|yesterday", Period::none},
    {"tomorrow", Period::tomorrow},
    {"next week|weekend", Period::next_week},
    {"this week|weekend", Period::this_week},
    {"this month", Period::this_month},
    {"in|next _ days", Period::days},
    {"in|next _ week|weeks", Period::weeks},
    {"on|this|next|until|till|by _ _? _? _?", Period::named_day},
    {"today|tonight; this morning|afternoon|evening", Period::today},
});

// These are matched in the third person, with the adverbs left out.
inline constexpr Phrases kOfUser{"^ the? user"};
/// Such a fact gives more than one value, or one more, so it replaces none and none replaces it.
inline constexpr Phrases kAdditions{"and|also|too"};
inline constexpr Phrases kLikings{
    "^ likes|loves|enjoys|hates|dislikes|adores; ^ does not like|enjoy; ^ doesnt like|enjoy;"
    "^ cannot|cant stand"};
inline constexpr Phrases kTastes{"prefers|likes|loves|enjoys|hates|dislikes|favorite|favourite"};
/// Only these end with the day that they name: a birth or a habit does not.
inline constexpr Phrases kUpcoming{
    "^ has a|an|to|their|his|her; ^ is *ing|on|in|at|away|off|out|busy|sick;"
    "^ will|needs|must|plans|leaves|starts|flies"};
inline constexpr Phrases kUnderWay{"is|are *ing"};
inline constexpr Phrases kFavourite{"^ 's favorite|favourite|preferred"};

struct Attribute {
  const char* subject;
  Phrases phrases;
  /// "lives in Porto" replaces "lives in Lisbon", and "lives in a flat" does not.
  bool takes_a_name = false;
};

inline constexpr auto kAttributes = std::to_array<Attribute>({
    {"home", "^ lives|resides in; ^ has? moved|relocated to; ^ is based in", true},
    {"employer", "^ works at|for; ^ has? started working at|for", true},
    {"job", "^ works as; ^ 's job|role is"},
    {"name", "^ 's name is|'s"},
    {"age", "^ is _ years|year old; ^ 's age is"},
    {"birthday", "^ 's birthday is|'s"},
    {"address", "^ 's address is"},
    {"e-mail address", "^ 's email is"},
    {"time zone", "^ 's timezone is"},
    {"diet", "^ is not? a? vegan|vegetarian|pescatarian"},
    {"marital status", "^ is married|single|divorced|engaged $; ^ is married|engaged to"},
    {"theme", "^ prefers dark|light mode|theme|themes"},
});

}  // namespace sayso::extract::personal
