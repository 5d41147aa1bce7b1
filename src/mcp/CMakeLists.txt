sayso_layer(mcp
  SOURCES server.cpp tools.cpp
  USES hosts
  LIBRARIES nlohmann_json::nlohmann_json
  TESTS tools_test.cpp)
