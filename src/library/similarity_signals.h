// What a similarity is made from. docs/benchmarks.md says how they were weighed.
#pragma once

#include <array>

#include "recall/logistic.h"

namespace sayso::library {

struct SimilaritySignals {
  double relevance = 0;  ///< The log odds that search gives it.
  double words = 0;      ///< This and the next four are search's own.
  double meaning = 0;
  double reranker = 0;
  double query_length = 0;
  double date = 0;
  double user = 0;  ///< 1 if it shares the word "user" with the query, as nearly any fact may.

  static constexpr auto fields() {
    return std::to_array<recall::Field<SimilaritySignals>>({
        {"relevance", &SimilaritySignals::relevance},
        {"words", &SimilaritySignals::words},
        {"meaning", &SimilaritySignals::meaning},
        {"reranker", &SimilaritySignals::reranker},
        {"query_length", &SimilaritySignals::query_length},
        {"date", &SimilaritySignals::date},
        {"user", &SimilaritySignals::user},
    });
  }
};

/// The log odds that a hit answers its query.
using SimilarityModel = recall::Logistic<SimilaritySignals>;

}  // namespace sayso::library
