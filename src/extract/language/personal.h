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

/// After a joiner, one of these starts a clause that is no longer about the speaker.
inline constexpr WordList kTurnsAway{
    "what which who where when why how any can could would should will do does did is are please "
    "give tell show suggest recommend help find make keep let lets you it its there that this we "
    "he she they right thanks maybe"};
/// After "and", one of these has the speaker as its subject.
inline constexpr WordList kOwnVerbs{
    "am live work study teach speak own love like prefer hate enjoy have"};

/// What follows in the sentence is not asserted.
inline constexpr Phrases kSuppositions{
    "if|unless|suppose|imagine|pretend|assume|wish|hypothetically|roleplay|translate|rewrite|"
    "proofread|said|says|wrote|told|thinks|thought; ^ write|say"};
/// The clause means nothing outside the conversation, or is not sure.
inline constexpr Phrases kVetoes{
    "you|your|yours|maybe|might|perhaps|probably|if|kidding|joking|following|below|above;"
    "it|this|that|these|those|them|here $;"
    "like|love|hate|prefer|enjoy|use|have this|that|these|those|it|how|what;"
    "question|questions|idea|problem|issue|bug|error|request|feeling|doubt|point|guess|bad|mistake "
    "$;"
    "a|an _? question|idea|problem|issue|bug|error|request|feeling|doubt|bit|little;"
    "my question|problem|issue|point|guess; i 'd|would like|love"};

// These are matched with the adverbs left out.
inline constexpr Phrases kPreferences{
    "^ i love|like|enjoy|prefer|hate|dislike|adore|avoid _; ^ i dont like|enjoy|eat|drink _;"
    "^ i do not like|enjoy|eat|drink _; ^ i cant|cannot stand _; ^ my favorite|favourite|preferred "
    "_;"
    "^ i 'm|am not? a big|huge? fan of; ^ i 'm|am not? into|interested|passionate|fond _"};
inline constexpr Phrases kLasting{
    "^ i dont? live|reside|work|study|teach|speak|own|drive|play|use|manage|volunteer|commute _;"
    "^ i was born|raised; ^ i grew up; ^ i 've|have? moved|relocated|graduated|retired|studied;"
    "^ i 'm|am not? a|an _; ^ i 'm|am from|based|originally _; ^ i 'm|am _ years|year old;"
    "^ i 'm|am not? "
    "allergic|intolerant|vegan|vegetarian|pescatarian|married|single|divorced|engaged|"
    "retired|diabetic|deaf|blind|dyslexic|left-handed|fluent|lactose|gluten-free|self-employed;"
    "^ i 've|have got? a|an|one|two|three|four|five|six|1|2|3|4|5 _; ^ i cant|cannot "
    "eat|drink|drive|swim;"
    "^ i have diabetes|asthma|celiac|coeliac|adhd|arthritis|twins|kids|children;"
    "^ i 've|have been *ing ~ for|since; ^ i go by _; ^ call me _;"
    "^ my "
    "name|birthday|age|job|role|address|email|timezone|pronouns|hometown|major|budget|goal|hobby|"
    "hobbies is|are|'s _; ^ my native|first|mother|main language|tongue is;"
    "^ my _? "
    "wife|husband|partner|girlfriend|boyfriend|son|daughter|mother|father|mom|mum|dad|sister|"
    "brother|kids|children|dog|cat|manager|boss|doctor|company _ _"};
/// With the adverbs.
inline constexpr Phrases kHabits{"^ i always|usually|never|often|normally|rarely _ _"};
inline constexpr Phrases kPassing{
    "^ i 'm|am "
    "planning|preparing|working|learning|studying|training|building|writing|reading|moving|"
    "travelling|traveling|flying|visiting|staying|starting|recovering|saving|renovating|applying|"
    "expecting|taking|attending|organizing|organising|pregnant|meeting|hosting; ^ i 'm|am going to "
    "_ _;"
    "^ i 'm|am on holiday|vacation|leave; ^ i plan|intend|decided to _;"
    "^ i 've|have? bought|adopted|joined|started|finished|booked|quit|launched|signed _"};
/// These count only if they name a day.
inline constexpr Phrases kDated{"^ i 'm|am|have|'ve|'ll|will|start|leave|fly _ _"};
inline constexpr Phrases kAppointments{
    "meeting|exam|interview|appointment|deadline|flight|cold|fever|headache|presentation|trip"};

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
inline constexpr Phrases kLikings{
    "^ likes|loves|enjoys|hates|dislikes|adores; ^ does not like|enjoy; ^ doesnt like|enjoy;"
    "^ cannot|cant stand"};
inline constexpr Phrases kTastes{"prefers|likes|loves|enjoys|hates|dislikes|favorite|favourite"};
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
    {"marital status", "^ is married|single|divorced|engaged"},
    {"theme", "^ prefers dark|light mode|theme|themes"},
});

}  // namespace sayso::extract::personal
