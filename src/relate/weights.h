// Written by bench/fit_relate.py. Fit again instead of editing.
#pragma once

#include "relate/signals.h"

namespace sayso::relate {

inline constexpr Scale kByDefaultModel{
    .bias = -5.789,
    .weights =
        {
            .meaning = 5.663,
            .crowding = -5.326,
            .words = 3.250,
            .same_kind = 1.388,
            .news = 1.864,
        },
    .sure_likeness = 0.791,
};

inline constexpr Scale kByLightModel{
    .bias = -6.267,
    .weights =
        {
            .meaning = 4.231,
            .crowding = -3.376,
            .words = 3.510,
            .same_kind = 1.284,
            .news = 1.846,
        },
    .sure_likeness = 0.928,
};

inline constexpr Scale kByKeyword{
    .bias = -6.640,
    .weights =
        {
            .words = 4.685,
            .same_kind = 1.492,
            .news = 1.666,
        },
    .sure_likeness = 2.000,
};

}  // namespace sayso::relate
