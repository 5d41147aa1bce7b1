// The words of dates, in English and Turkish, as fold() spells them.
#pragma once

#include <array>
#include <string_view>

#include "text/word_list.h"

namespace sayso::text::language {

inline constexpr std::array kMonths{WordList{"january jan ocak oca"},
                                    WordList{"february feb subat sub"},
                                    WordList{"march mar mart"},
                                    WordList{"april apr nisan nis"},
                                    WordList{"may mayis"},
                                    WordList{"june jun haziran haz"},
                                    WordList{"july jul temmuz tem"},
                                    WordList{"august aug agustos agu"},
                                    WordList{"september sep sept eylul eyl"},
                                    WordList{"october oct ekim eki"},
                                    WordList{"november nov kasim kas"},
                                    WordList{"december dec aralik ara"}};

/// Weekdays, ordinal endings and linking words, which add nothing to the numbers.
inline constexpr WordList kDateFillers{
    "monday mon tuesday tue tues wednesday wed thursday thu thur thurs friday fri saturday sat "
    "sunday sun pazartesi sali carsamba persembe cuma cumartesi pazar st nd rd th t at of on saat"};

struct Zone {
  std::string_view name;
  int hours;
};

/// Those of RFC 2822, and a few more that have only one meaning.
inline constexpr auto kZones = std::to_array<Zone>({{"z", 0},
                                                    {"ut", 0},
                                                    {"utc", 0},
                                                    {"gmt", 0},
                                                    {"est", -5},
                                                    {"edt", -4},
                                                    {"cst", -6},
                                                    {"cdt", -5},
                                                    {"mst", -7},
                                                    {"mdt", -6},
                                                    {"pst", -8},
                                                    {"pdt", -7},
                                                    {"cet", 1},
                                                    {"cest", 2},
                                                    {"eet", 2},
                                                    {"eest", 3},
                                                    {"trt", 3},
                                                    {"jst", 9}});

}  // namespace sayso::text::language
