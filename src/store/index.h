#pragma once

namespace sayso::store {

/// The half of the store port that finds candidates by word and by vector. Scoring sits above it.
class Index {
 public:
  virtual ~Index() = default;
};

}  // namespace sayso::store
