#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "library/desk.h"
#include "log/records.h"

// The settings that hold for all of a server's namespaces. They are local, and never synced.

namespace sayso::library {

struct Organization {
  // These steer a model that extracts facts.
  std::string context;
  std::vector<std::string> wanted;
  std::vector<std::string> unwanted;
  std::vector<log::Bucket> buckets;

  // These are only kept, for the clients that read them back.
  bool filters_by_model = false;
  std::optional<std::uint32_t> chunk_size;
  std::string workspace_prompt;
};

[[nodiscard]] Organization organization_of(store::Store& store);
Organization change_organization(const Desk& desk,
                                 const std::function<void(Organization&)>& change);

/// The one bucket that is always there.
inline constexpr std::string_view kPreferences = "preferences";

/// That one, the organization's, and then the namespace's own that have other names.
[[nodiscard]] std::vector<log::Bucket> buckets_of(store::Store& store,
                                                  const std::optional<ProjectId>& project);

// Each throws Failure::conflict for a bucket that is not the namespace's own.
void put_buckets(const Desk& desk, const std::string& space,
                 const std::vector<log::Bucket>& buckets);
void remove_buckets(const Desk& desk, const std::string& space,
                    const std::vector<std::string>& names);

}  // namespace sayso::library
