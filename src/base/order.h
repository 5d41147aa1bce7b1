#pragma once

#include <functional>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

namespace sayso {

/// A stable sort, since clang 19 rejects a deprecated call inside the one of libstdc++ 12.
template <typename T, typename Weigh>
void put_heaviest_first(std::vector<T>& items, Weigh weigh) {
  std::multimap<std::decay_t<std::invoke_result_t<Weigh, const T&>>, T, std::greater<>> ordered;
  for (T& item : items) {
    const auto weight = std::invoke(weigh, item);
    ordered.emplace(weight, std::move(item));
  }
  items.clear();
  for (auto& [weight, item] : ordered) items.push_back(std::move(item));
}

}  // namespace sayso
