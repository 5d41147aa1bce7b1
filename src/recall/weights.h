// Written by bench/fit_gate.py. Fit again instead of editing.
#pragma once

#include "recall/signals.h"

namespace sayso::recall {

inline constexpr Model kHybridSearch{
    .bias = -3.448,
    .weights =
        {
            .words = 3.231,
            .meaning = 4.413,
            .thread = 1.692,
            .length = 0.986,
            .query_length = -2.116,
            .passage = -2.558,
        },
};

inline constexpr Model kKeywordSearch{
    .bias = -2.327,
    .weights =
        {
            .words = 4.457,
            .thread = 1.652,
            .length = 0.761,
            .query_length = -2.372,
            .passage = -2.199,
        },
};

inline constexpr Model kHybridGate{
    .bias = -4.340,
    .weights =
        {
            .words = 3.344,
            .meaning = 6.038,
            .lead = 0.427,
            .query_length = -0.697,
            .unknown_words = -1.030,
            .unknown_names = -9.875,
            .few_chances = 1.711,
            .passage = -2.000,
        },
};

inline constexpr Model kKeywordGate{
    .bias = -3.316,
    .weights =
        {
            .words = 5.399,
            .lead = 0.259,
            .query_length = -0.996,
            .unknown_words = -0.961,
            .unknown_names = -10.477,
            .few_chances = 0.879,
            .passage = -2.000,
        },
};

}  // namespace sayso::recall
