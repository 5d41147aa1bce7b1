#include "access/rate_limiter.h"

namespace sayso::access {

std::optional<std::chrono::milliseconds> RateLimiter::admit(const Key& key, Instant now) {
  if (!key.rate) return std::nullopt;
  const std::chrono::milliseconds length{key.rate->window_ms};
  const std::scoped_lock lock(mutex_);
  Window& window = windows_[key.id];
  // It is over, or the clock has been set back.
  if (now >= window.end || now < window.end - length) window = {now + length};
  if (window.requests >= key.rate->requests) return window.end - now;
  ++window.requests;
  return std::nullopt;
}

}  // namespace sayso::access
