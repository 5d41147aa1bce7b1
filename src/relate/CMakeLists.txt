sayso_layer(relate
  SOURCES comparison.cpp judge.cpp reading.cpp rivalry.cpp rules.cpp tokens.cpp
  USES log text
  TESTS relate_test.cpp)

if(SAYSO_TESTS)
  add_executable(sayso-relate testing/relate_tool.cpp)
  target_link_libraries(sayso-relate PRIVATE sayso_relate nlohmann_json::nlohmann_json)
endif()
