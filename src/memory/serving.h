#pragma once

#include <string_view>

#include "base/files.h"
#include "memory/home.h"

// The one server that a home may have, as it and other commands see it.

namespace sayso::memory {

/// While it lives, this process is the home's server.
class Serving {
 public:
  /// Throws Failure::conflict, naming the other's address, if there is one already.
  explicit Serving(const Home& home);

  /// Tells other commands where it listens, and which build it is.
  void announce(std::string_view url);

 private:
  Descriptor lock_;
};

}  // namespace sayso::memory
