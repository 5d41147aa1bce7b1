// The words that decide how two claims relate, as text::fold spells them. Private to this layer.
#pragma once

#include <array>
#include <string_view>

#include "text/word_list.h"

namespace sayso::relate::vocabulary {

using text::WordList;

/// Words that two wordings of one claim may differ in freely. Unlike the stop words of search, they
/// leave out all that can turn a claim: "before", "only", "off".
inline constexpr WordList kGrammar{
    "a across all always an any are as at be been being both did do does e.g each etc every for "
    "get gets got had "
    "has have i i.e in inside is it its just must my need needs now of on our please shall should "
    "that the "
    "their them then there these they this those through via was we were when whenever where which "
    "who will with within you your "
    "artik bir bu butun da daima de her icin icinde ile lutfen mutlaka olan olarak olmali "
    "olmalidir tum "
    "uzerinde uzerinden var "
    "das dem der des die el est immer ist la las le les los siempre toujours"};

/// Words that say that something was chosen, set or mended, or that it is somewhere, and not what.
inline constexpr WordList kLightWords{
    "choose chose chosen configured convention decided decision enforce enforced fact follow "
    "follows note picked prefer preference preferred prefers require required requires rule "
    "selected set setting use used uses using "
    "go goes going keep kept live lives run running runs sit sits stay stays "
    "cured fix fixed fixes patched resolve resolved solve solved "
    "karar kullan tercih verdik verildi cozduk cozuldu duzeltildi giderildi"};
inline constexpr auto kLightRoots =
    std::to_array<std::string_view>({"ayarla", "belirlen", "kullanil", "kullaniy", "kullanin",
                                     "kullanm", "secil", "yapil", "yapiyor"});

/// Words that are light only beside a place: "stored in cents" is "kept in cents".
inline constexpr WordList kStoring{"store stored stores storing"};
inline constexpr WordList kPlaces{"at in inside on"};

/// Nouns that say what sort of thing a name stands for: "the main branch".
inline constexpr WordList kClassifiers{
    "branch command database directory file flag framework library package service table tool"};

/// Verbs that take any number of objects, so that one more leaves the others true.
inline constexpr WordList kCollecting{
    "accept accepts allow allows block blocks calls contain contains depend depends expose exposes "
    "ignore ignores include includes rely relies support supports"};

/// Abbreviations that are common nouns, for all their capitals.
inline constexpr WordList kCommonAbbreviations{"api apis cli db id ids pr prs ui uri url urls"};

/// In each, the first stands for the rest.
inline constexpr auto kSpellings = std::to_array<std::string_view>({
    "0 zero sifir",
    "1 one",
    "2 two iki",
    "3 three",
    "4 four dort",
    "5 five bes",
    "6 six",
    "7 seven yedi",
    "8 eight sekiz",
    "9 nine dokuz",
    "10 ten",
    "12 twelve",
    "15 fifteen",
    "% percent yuzde",
    "ms millisecond milliseconds",
    "second s sec secs seconds saniye sn",
    "minute min mins minutes dakika dk",
    "hour h hr hrs hours saat",
    "day d days gun",
    "week weeks hafta",
    "month months ay",
    "year years yil",
    "database db veritabani",
    "config configuration",
    "repository repo",
    "postgres postgresql pg",
    "kubernetes k8s",
    "node node.js nodejs",
    "javascript js",
    "typescript ts",
    "application app",
    "directory folder",
    "error errors failure problem hata hatasi sorun sorunu",
    "write writes written",
    "make made",
    "directly straight",
});

inline constexpr WordList kUnits{
    "% ms second minute hour day week month year kb mb gb tb kib mib gib byte bytes hz px"};

/// Words after which a number is a value, and not the name of one among several ("worker 2").
inline constexpr WordList kBeforeValues{": = are is to"};
/// The same, if the word itself has a role or follows one of those: "on port 80", "is version 2".
inline constexpr WordList kNumbered{"port version"};
/// What comes before the first of these in a clause is its subject.
inline constexpr WordList kAuxiliaries{"are can cannot has have is must should was were will"};

// Denial, beside that of text/language/replacements.h.
inline constexpr WordList kForeignNegations{
    "kein keine keinen nicht nie ne niemals nunca jamas jamais pas nao non mai не нет никогда"};
inline constexpr WordList kClosingNegations{"degil degildir yasak yasaktir yok yoktur"};
inline constexpr auto kClosingNegativeEndings =
    std::to_array<std::string_view>({"maz", "mez", "madi", "medi", "mamalidir", "memelidir",
                                     "mayacak", "meyecek", "masin", "mesin"});
/// What follows these is turned down.
inline constexpr WordList kRejecting{"instead than without"};
inline constexpr WordList kPreferring{
    "choose chose chosen favor favour picked prefer preferred prefers selected"};
inline constexpr WordList kClauseOpeners{"and because but since so ama ancak cunku fakat ve"};

/// Words that give the next term its role, and endings that give the last one its own. In each, the
/// first stands for the rest.
inline constexpr auto kRoles = std::to_array<std::string_view>(
    {"from 'dan 'den 'tan 'ten 'ndan 'nden", "to into onto 'a 'e 'ya 'ye 'na 'ne", "by", "as", "of",
     "for", "in at inside on within 'da 'de 'ta 'te", "with through via 'la 'le 'yla 'yle",
     "uses follows has have keeps need needs require requires runs use 'i 'u 'yi 'yu"});

/// Words of which a claim means one. "|" parts the alternatives, and spaces their spellings.
/// Claims that name different ones of these are about different things, and both may hold.
inline constexpr auto kSettings = std::to_array<std::string_view>({
    "production prod canli produksiyon|staging|development dev local locally lokal "
    "yerel|sandbox|demo",
    "ios iphone ipad|android|web",
    "windows|linux|macos mac",
    "frontend|backend",
    "unit birim|integration entegrasyon|e2e end-to-end",
    "public|private internal|admin",
    "primary birincil|secondary replica backup ikincil yedek",
    "minimum least >= asgari|maximum max most <= azami",
    "upload uploads yukleme|download downloads indirme",
    "import imports|export exports",
    "input inbound incoming|output outbound outgoing",
});

/// Claims that name different ones of these, and agree in all else, cannot both hold.
inline constexpr auto kOpposites = std::to_array<std::string_view>({
    "enable enabled acik etkin|disable disabled off kapali",
    "allow allowed permitted accepts serbest|disallowed prohibited refuses rejected",
    "true|false",
    "mandatory zorunlu|optional opsiyonel",
    "sync synchronous synchronously senkron|async asynchronous asynchronously asenkron",
});

/// Claims that name different ones of these are not the same, whatever else they are.
inline constexpr auto kContrasts = std::to_array<std::string_view>({
    "before prior once|after sonra",
    "above over more newer later higher >|below under less older earlier lower highest <",
    "start starts begin begins prefix prefixed|end ends suffix suffixed",
    "add added adding|remove removed removing",
    "increase increased increasing raised raising|decrease decreased lowered lowering reduced",
    "read reads|write writes written",
    "client istemci|server sunucu",
    "was were|will",
    "must|should",
    "black|blue|green|grey gray|orange|red|white|yellow",
    "hourly|daily nightly|weekly|monthly",
});

/// Words that limit a claim, so that one without them says something else.
inline constexpr WordList kLimiting{
    "can could except if may maybe might off only optional sometimes unless until usually "
    "belki bazen eger haric sadece yalnizca"};

/// Words that limit just the next term, so that it matters where they stand.
inline constexpr WordList kFocusing{"only sadece yalnizca"};

/// Words that tell of a change.
inline constexpr WordList kChanging{
    "anymore bumped changed doubled longer lowered migrated moved now raised renamed "
    "replaced replaces rewritten switched switching upgraded upgrading ported "
    "artik cikarildi degisti degistirildi dusuruldu gecildi gectik guncellendi itibaren tasidik "
    "tasindi yukseltildi ahora jetzt maintenant agora теперь"};
/// Words that tell of an end.
inline constexpr WordList kEnding{
    "abandoned closed decommissioned deleted deprecated dropped gone removed retired shut "
    "uninstalled birakildi biraktik kaldirildi kaldirdik kalmadi kapatildi silindi"};

}  // namespace sayso::relate::vocabulary
