#include "library/organization.h"

#include <algorithm>

#include "base/error.h"
#include "library/spaces.h"
#include "log/fields.h"
#include "text/clean.h"

namespace sayso::library {
namespace {

using log::Bucket;

constexpr std::string_view kLocalName = "organization";

struct OrganizationFields {
  void operator()(auto& organization, auto field) const {
    field(1, organization.context);
    field(2, organization.wanted);
    field(3, organization.unwanted);
    field(4, organization.buckets);
    field(5, organization.filters_by_model);
    field(6, organization.chunk_size);
    field(7, organization.workspace_prompt);
  }
};
using OrganizationCodec = log::RecordCodec<Organization, OrganizationFields>;

void clean_texts(Organization& organization) {
  const auto clean = [](std::string& text) { text = text::clean(text).text; };
  clean(organization.context);
  clean(organization.workspace_prompt);
  std::ranges::for_each(organization.wanted, clean);
  std::ranges::for_each(organization.unwanted, clean);
  std::ranges::for_each(organization.buckets, clean, &Bucket::description);
}

bool has(const std::vector<Bucket>& buckets, std::string_view name) {
  return std::ranges::count(buckets, name, &Bucket::name) > 0;
}

void require_own(store::Store& store, std::string_view name) {
  if (!has(buckets_of(store, std::nullopt), name)) return;
  throw Error(Failure::conflict, "that bucket is the organization's, or is built in",
              "choose another name, or change it with PATCH /v3/settings");
}

}  // namespace

Organization organization_of(store::Store& store) {
  const auto bytes = store.local(kLocalName);
  return bytes ? OrganizationCodec::decode(*bytes) : Organization{};
}

Organization change_organization(const Desk& desk,
                                 const std::function<void(Organization&)>& change) {
  const auto transaction = desk.store().begin();
  Organization organization = organization_of(desk.store());
  change(organization);
  clean_texts(organization);
  transaction->set_local(kLocalName, OrganizationCodec::encode(organization));
  transaction->commit();
  return organization;
}

std::vector<Bucket> buckets_of(store::Store& store, const std::optional<ProjectId>& project) {
  std::vector<Bucket> buckets{{std::string(kPreferences), "What the user likes and dislikes"}};
  const auto add = [&](const std::vector<Bucket>& more) {
    for (const Bucket& bucket : more) {
      if (!has(buckets, bucket.name)) buckets.push_back(bucket);
    }
  };
  add(organization_of(store).buckets);
  if (project) add(settings_of(store, *project).buckets);
  return buckets;
}

void put_buckets(const Desk& desk, const std::string& space, const std::vector<Bucket>& buckets) {
  change_space(desk, space, [&](log::Space& settings) {
    for (const Bucket& bucket : buckets) {
      require_own(desk.store(), bucket.name);
      std::erase_if(settings.buckets, [&](const Bucket& old) { return old.name == bucket.name; });
      settings.buckets.push_back(bucket);
    }
  });
}

void remove_buckets(const Desk& desk, const std::string& space,
                    const std::vector<std::string>& names) {
  change_space(desk, space, [&](log::Space& settings) {
    for (const std::string& name : names) {
      require_own(desk.store(), name);
      std::erase_if(settings.buckets, [&](const Bucket& old) { return old.name == name; });
    }
  });
}

}  // namespace sayso::library
