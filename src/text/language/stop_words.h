// Words that say nothing about a topic, as fold() spells them.
#pragma once

#include "text/word_list.h"

namespace sayso::text::language {

inline constexpr WordList kEnglishStopWords{
    "a about above after again against all also am an and any anything are arent as at be because "
    "been before being below between both but by can cannot cant could couldnt did didnt do does "
    "doesnt doing dont down during each either else even ever few for from further had hadnt has "
    "hasnt have havent having he her here hers herself him himself his how i if in into is isnt it "
    "its itself just let lets many me might more most much must my myself no nor not now of off on "
    "once only onto or other our ours ourselves out over own please same shall she should shouldnt "
    "so some something such than that the their theirs them themselves then there these they this "
    "those through to too under until up upon us very was wasnt we were werent what when where "
    "whether which while who whom whose why will with wont would wouldnt yet you your yours "
    "yourself"};

/// Leaves out those that, without their accents, are English words too: "on", "once", "gore".
inline constexpr WordList kTurkishStopWords{
    "acaba ama ancak artik bana bazi belki ben beni benim bile bir biraz biri biz bize bizi bizim "
    "boyle bu buna bunda bundan bunlar bunlari bunu bunun burada cok cunku da daha de degil diye "
    "eger en fakat gibi hangi hangisi hem hep hepsi hic icin ile ise kac kadar kendi ki kim kime "
    "kimin lutfen mi midir misin misiniz miyim miyiz mu mudur musun musunuz muyuz nasil ne neden "
    "nedir neler nerede nereden nereye neydi neyi nicin niye o olan olarak ona onlar onlari onu "
    "onun orada oyle sana sen seni senin sey simdi siz sizin sonra soyle su suna sunu tum ve "
    "veya ya yani yoksa zaten"};

/// Chinese particles and pronouns, and Korean ones that stand alone.
inline constexpr WordList kStopCharacters{
    "的 了 吗 呢 吧 啊 是 在 和 与 或 也 都 就 我 你 他 她 它 们 这 那 哪 什 么 怎 个 不 有 请 把 "
    "被 何 "
    "我们 你们 什么 怎么 这个 那个 哪个 如何 은 는 이 가 을 를 의 에 로 와 과 도 에서"};

/// French and Italian words that end in an apostrophe, and Irish "O'". What follows is a word,
/// where after any other apostrophe it is an ending: "user's", "Redis'te".
inline constexpr WordList kElisions{"all d dall dell j l m n nell o qu s sull t un"};

}  // namespace sayso::text::language
