#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.h"
#include "connect/connect.h"
#include "connect/json_edit.h"
#include "connect/receipt.h"

namespace sayso::connect {

inline constexpr std::size_t kMaxSettingsBytes = 64 * 1024 * 1024;

/// The keys and indexes that lead from the top of a file to a value.
using Address = std::vector<std::variant<std::string, std::size_t>>;

/// Another program's JSON settings, edited in memory. A missing or blank file is an empty object.
/// Every method throws Failure::invalid if the file does not have the shape that an address
/// implies.
class SettingsFile {
 public:
  SettingsFile(const Path& path, const Path& sayso_home);

  [[nodiscard]] const Path& path() const { return change_.settings.path; }

  /// The value is valid until the next edit.
  [[nodiscard]] std::optional<JsonValue> find(const Address& address) const;

  /// Makes a member hold this value, adding the objects on the way to it.
  void set(const Address& address, const Json& value);

  /// Adds to the end of an array, which need not exist yet.
  void append(const Address& address, const Json& element);

  /// Removes a value if it is there, along with whatever had been added only to hold it.
  void erase(const Address& address);

  /// Adds the edits, if there are any, to a plan that leaves our entries in the file.
  void plan_connect(Plan& plan) const;

  /// The same once all of our entries are erased. A file that we made goes if it is now empty.
  void plan_disconnect(Plan& plan) const;

 private:
  [[nodiscard]] std::optional<JsonValue> child_of(const JsonValue& parent,
                                                  const Address& address) const;
  void expect(const JsonValue& value, JsonKind kind, const Address& address) const;
  void add(const Address& address, const Json& value);
  void insert(const Address& container, const std::optional<std::string>& key, const Json& value);
  void remove(const Address& address);
  [[nodiscard]] FileChange edited() const;

  FileChange change_;
  Path copy_path_;
  Receipt receipt_;
  std::string text_;
};

}  // namespace sayso::connect
