#include "mcp/tools.h"

#include <gtest/gtest.h>

#include "text/budget.h"

namespace sayso::mcp {
namespace {

TEST(Tools, CostASessionUnder400Tokens) {
  // Less a tenth, by which the estimate may be short.
  EXPECT_LE(text::estimate_tokens(tool_definitions().dump()), 360);
}

}  // namespace
}  // namespace sayso::mcp
