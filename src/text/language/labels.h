// What may stand before a colon without being a subject, as fold() spells it.
#pragma once

#include <array>
#include <string_view>

#include "text/word_list.h"

namespace sayso::text::language {

/// Labels that could open any sentence, also as the last word of a longer one ("Known issue").
inline constexpr WordList kGenericLabels{
    "action advice always answer attention background beware blocker btw bug careful caution "
    "caveat cause change conclusion context convention correction critical danger debug decided "
    "decision deprecated detail done edit eg error example exception fact failed failure fatal "
    "finding fix fixed fixme fyi goal gotcha hack hint hotfix idea important info insight issue "
    "learned learning lesson memo memory nb never new next nit note observation option panic "
    "pitfall plan preference problem procedure ps question reason remember reminder request "
    "requirement result rule see session solution status step summary symptom task tip tldr todo "
    "update warn warning wip workaround "
    "aciklama amac bilgi cevap cozum dikkat gorev guncelleme hata hatirla hatirlatma ipucu karar "
    "kural not onemli ornek ozet sebep sonuc soru sorun tercih unutma uyari yapilacak "
    "注意 备注 错误 メモ"};

/// Labels only when they are all of it: commit types, speakers and headers.
inline constexpr WordList kBareLabels{
    "build chore ci doc feat feature perf refactor revert style test a q agent assistant human "
    "system user date re subject today tomorrow yesterday usage run use avoid prefer"};

/// How the names of errors end: "TypeError".
inline constexpr auto kErrorEndings =
    std::to_array<std::string_view>({"error", "exception", "warning"});

/// The only stop words that a subject may hold. Any other makes it the start of a sentence.
inline constexpr WordList kSubjectLinks{"for of our the"};
inline constexpr WordList kArticles{"our the"};

/// Words by which a value adds to an earlier one.
inline constexpr WordList kAdditiveWords{"additionally also another ayrica too"};

}  // namespace sayso::text::language
