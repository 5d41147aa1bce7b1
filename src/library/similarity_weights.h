// Written by bench/fit_similarity.py. Fit again instead of editing.
#pragma once

#include "library/similarity_signals.h"

namespace sayso::library {

// NOLINTBEGIN(modernize-use-std-numbers): a weight may lie near one by chance.

inline constexpr SimilarityModel kRerankedFact{
    .bias = 3.616,
    .weights =
        {
            .meaning = 21.290,
            .reranker = 0.949,
            .date = 2.500,
            .user = -9.143,
        },
};

inline constexpr SimilarityModel kHybridFact{
    .bias = -7.380,
    .weights =
        {
            .words = 0.426,
            .meaning = 24.650,
            .date = 2.500,
            .user = -5.073,
        },
};

inline constexpr SimilarityModel kKeywordFact{
    .bias = -1.964,
    .weights =
        {
            .words = 5.668,
            .query_length = -1.664,
            .date = 2.500,
            .user = -1.604,
        },
};

inline constexpr SimilarityModel kRerankedChunk{
    .bias = -1.028,
    .weights =
        {
            .relevance = 0.568,
            .meaning = 15.857,
            .user = -3.922,
        },
};

inline constexpr SimilarityModel kHybridChunk{
    .bias = -3.114,
    .weights =
        {
            .relevance = 0.338,
            .meaning = 17.225,
            .user = -3.661,
        },
};

inline constexpr SimilarityModel kKeywordChunk{
    .bias = 2.593,
    .weights =
        {
            .relevance = 0.899,
            .query_length = 0.772,
            .user = -1.421,
        },
};

// NOLINTEND(modernize-use-std-numbers)

}  // namespace sayso::library
