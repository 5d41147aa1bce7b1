// Written by bench/fit_relate.py. Fit again instead of editing.
#pragma once

#include "relate/signals.h"

namespace sayso::relate {

inline constexpr Scale kByDefaultModel{
    .bias = -6.186,
    .weights =
        {
            .meaning = 5.605,
            .crowding = -4.074,
            .words = 3.207,
            .same_kind = 1.377,
            .news = 1.990,
        },
    .sure_likeness = 0.791,
};

inline constexpr Scale kByLightModel{
    .bias = -6.314,
    .weights =
        {
            .meaning = 4.182,
            .crowding = -3.132,
            .words = 3.468,
            .same_kind = 1.255,
            .news = 1.948,
        },
    .sure_likeness = 0.928,
};

inline constexpr Scale kByKeyword{
    .bias = -6.482,
    .weights =
        {
            .words = 4.606,
            .same_kind = 1.421,
            .news = 1.759,
        },
    .sure_likeness = 2.000,
};

}  // namespace sayso::relate
