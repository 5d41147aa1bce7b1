#include "connect/settings_file.h"

#include <nlohmann/json.hpp>

#include "base/error.h"

namespace sayso::connect {
namespace {

Address parent_of(const Address& address) { return {address.begin(), std::prev(address.end())}; }

std::string spelled(const Address& address) {
  std::string text;
  for (const auto& step : address) {
    if (const auto* key = std::get_if<std::string>(&step)) {
      text += (text.empty() ? "" : ".") + *key;
    } else {
      text += "[" + std::to_string(std::get<std::size_t>(step)) + "]";
    }
  }
  return text;
}

std::string dumped(const Json& value) {
  try {
    return value.dump();
  } catch (const Json::type_error&) {
    throw Error(Failure::invalid, "a path of sayso's is not UTF-8, so JSON cannot hold it",
                "move the program and its store to folders with other names");
  }
}

bool is_blank(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text.find_first_not_of(kJsonSpace) == std::string_view::npos;
}

/// Where we keep something about a file: under that file's own path, so that no two collide.
Path kept_in(const Path& folder, const Path& path) {
  return folder / path.lexically_normal().relative_path();
}

}  // namespace

SettingsFile::SettingsFile(const Path& path, const Path& sayso_home)
    : copy_path_(kept_in(sayso_home / "connect" / "copies", path)) {
  const auto unchanged = [](const Path& file) {
    const auto bytes = read_file(file, kMaxSettingsBytes);
    return Rewrite{.path = file, .before = bytes, .after = bytes};
  };
  change_.settings = unchanged(path);
  change_.receipt = unchanged(kept_in(sayso_home / "connect" / "receipts", path));
  receipt_ = Receipt::parse(change_.receipt.before);

  text_ = change_.settings.before.value_or("");
  if (is_blank(text_)) text_ += "{}\n";
  expect(*find({}), JsonKind::object, {});
}

std::optional<JsonValue> SettingsFile::find(const Address& address) const {
  if (address.empty()) return JsonValue::parse(text_, path().string());
  const std::optional<JsonValue> parent = find(parent_of(address));
  return parent ? child_of(*parent, address) : std::nullopt;
}

std::optional<JsonValue> SettingsFile::child_of(const JsonValue& parent,
                                                const Address& address) const {
  const auto* key = std::get_if<std::string>(&address.back());
  expect(parent, key != nullptr ? JsonKind::object : JsonKind::array, parent_of(address));
  std::vector<JsonValue> children = parent.children();
  if (key == nullptr) return children.at(std::get<std::size_t>(address.back()));

  std::erase_if(children, [&](const JsonValue& child) { return child.key() != *key; });
  if (children.size() > 1) {
    throw Error(Failure::invalid, path().string() + " has " + spelled(address) + " more than once",
                "merge them and try again");
  }
  return children.empty() ? std::nullopt : std::optional(children.front());
}

void SettingsFile::expect(const JsonValue& value, JsonKind kind, const Address& address) const {
  if (value.kind() == kind) return;
  const std::string what = address.empty() ? "" : spelled(address) + " in ";
  throw Error(
      Failure::invalid,
      what + path().string() + " is not a JSON " + (kind == JsonKind::object ? "object" : "array"),
      "mend it and try again");
}

void SettingsFile::set(const Address& address, const Json& value) {
  const std::string text = dumped(value);
  const std::optional<JsonValue> old = find(address);
  if (!old) {
    add(address, value);
    change_.edits.push_back({Edit::Action::add, spelled(address), text});
  } else if (Json::parse(old->text(), nullptr, /*allow_exceptions=*/false) != value) {
    text_ = with_text(*old, text);
    change_.edits.push_back({Edit::Action::update, spelled(address), text});
  }
}

void SettingsFile::append(const Address& address, const Json& element) {
  change_.edits.push_back({Edit::Action::add, spelled(address) + "[]", dumped(element)});
  if (const std::optional<JsonValue> array = find(address)) {
    expect(*array, JsonKind::array, address);
    insert(address, std::nullopt, element);
  } else {
    add(address, Json::array({element}));
  }
}

void SettingsFile::add(const Address& address, const Json& value) {
  // What the receipt says of a value that has since been deleted no longer holds.
  receipt_.blanks.erase(spelled(address));
  const Address parent = parent_of(address);
  const auto& key = std::get<std::string>(address.back());
  if (find(parent)) {
    insert(parent, key, value);
  } else {
    add(parent, Json::object({{key, value}}));
  }
}

void SettingsFile::insert(const Address& container, const std::optional<std::string>& key,
                          const Json& value) {
  const JsonValue parent = *find(container);
  if (parent.children().empty()) {
    const std::optional<std::string>& original = change_.settings.before;
    if (!container.empty()) {
      receipt_.blanks[spelled(container)] = parent.text();
    } else if (original) {
      receipt_ = {.blanks = {{"", *original}}};
    } else {
      receipt_ = {.made_folder = !std::filesystem::exists(path().parent_path()), .made_file = true};
    }
  }
  text_ = with_child(parent, key, value);
}

void SettingsFile::erase(const Address& address) {
  if (!find(address)) return;
  change_.edits.push_back({Edit::Action::remove, spelled(address), ""});
  remove(address);
}

void SettingsFile::remove(const Address& address) {
  const Address above = parent_of(address);
  const JsonValue parent = *find(above);
  if (above.empty() || parent.children().size() > 1) {
    text_ = without_child(parent, *find(address));
  } else if (const auto blank = receipt_.blanks.extract(spelled(above))) {
    text_ = with_text(parent, blank.mapped());
  } else {
    remove(above);
  }
}

FileChange SettingsFile::edited() const {
  FileChange change = change_;
  change.settings.after = text_;
  if (change.settings.before && !std::filesystem::exists(copy_path_)) change.copy = copy_path_;
  return change;
}

void SettingsFile::plan_connect(Plan& plan) const {
  if (change_.edits.empty()) return;
  plan.changes.emplace_back(edited()).receipt.after = receipt_.text();
}

void SettingsFile::plan_disconnect(Plan& plan) const {
  if (change_.edits.empty()) return;
  FileChange& change = plan.changes.emplace_back(edited());
  change.receipt.after.reset();
  if (!find({})->children().empty()) return;
  if (receipt_.made_file) {
    change.settings.after.reset();
    change.copy.reset();
    change.removes_folder = receipt_.made_folder;
  } else if (receipt_.blanks.contains("")) {
    change.settings.after = receipt_.blanks.at("");
  }
}

}  // namespace sayso::connect
