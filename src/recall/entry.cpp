#include "recall/entry.h"

#include "text/unicode.h"

namespace sayso::recall {

std::string subject_label(const log::Statement& statement) {
  const bool is_named =
      statement.subject.empty() ||
      text::comparable(statement.text).find(text::comparable(statement.subject)) !=
          std::string::npos;
  return is_named ? "" : statement.subject + ": ";
}

}  // namespace sayso::recall
