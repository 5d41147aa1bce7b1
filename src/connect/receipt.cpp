#include "connect/receipt.h"

#include <nlohmann/json.hpp>

namespace sayso::connect {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Receipt, made_folder, made_file, blanks)

Receipt Receipt::parse(const std::optional<std::string>& text) {
  if (!text) return {};
  try {
    return nlohmann::json::parse(*text).get<Receipt>();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

std::optional<std::string> Receipt::text() const {
  if (!made_file && blanks.empty()) return std::nullopt;
  return nlohmann::json(*this).dump() + '\n';
}

}  // namespace sayso::connect
