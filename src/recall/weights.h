#pragma once

#include "recall/signals.h"

namespace sayso::recall {

inline constexpr Model kHybridSearch{
    -10.0, {.words = 5.0, .meaning = 6.0, .thread = 2.0, .length = 0.8, .query_length = -1.5}};
inline constexpr Model kKeywordSearch{
    -7.0, {.words = 6.0, .thread = 2.0, .length = 0.6, .query_length = -1.5}};
inline constexpr Model kHybridGate{-4.9,
                                   {.words = 3.0,
                                    .meaning = 6.5,
                                    .focus = 2.0,
                                    .lead = 0.65,
                                    .query_length = -0.35,
                                    .unknown_words = -1.3,
                                    .unknown_names = -12.0,
                                    .small_store = 1.0,
                                    .passage = -2.0}};
inline constexpr Model kKeywordGate{-0.6,
                                    {.words = 2.2,
                                     .lead = 1.4,
                                     .query_length = -0.35,
                                     .unknown_words = -2.7,
                                     .unknown_names = -14.0,
                                     .passage = -2.0}};

}  // namespace sayso::recall
