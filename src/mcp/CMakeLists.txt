sayso_layer(mcp
  SOURCES
    review_show.cpp
    review_tools.cpp
    server.cpp
    show.cpp
    tools.cpp
    toolsets.cpp
  USES capture hosts memory survey run
  LIBRARIES nlohmann_json::nlohmann_json
  TESTS tools_test.cpp)
