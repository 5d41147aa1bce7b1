#include "base/bytes.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sayso {
namespace {

RC_GTEST_PROP(PercentDecoded, UndoesAnyEncoding, (const std::string& bytes)) {
  std::string encoded;
  for (const char byte : bytes) {
    const auto number = static_cast<unsigned char>(byte);
    encoded += *rc::gen::element(fmt::format("%{:02x}", number), fmt::format("%{:02X}", number),
                                 byte == '%' ? std::string("%25") : std::string(1, byte));
  }
  RC_ASSERT(percent_decoded(encoded).value() == bytes);
  RC_ASSERT(percent_decoded(percent_encoded(bytes)).value() == bytes);
}

TEST(PercentDecoded, RefusesAPercentWithoutTwoDigits) {
  for (const char* encoded : {"%", "a%4", "%zz", "%%41"}) EXPECT_FALSE(percent_decoded(encoded));
}

}  // namespace
}  // namespace sayso
