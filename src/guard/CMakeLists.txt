sayso_layer(guard
  SOURCES bait.cpp features.cpp judge.cpp naming.cpp practices.cpp reading.cpp words.cpp
  USES text
  TESTS guard_test.cpp)

if(SAYSO_TESTS)
  add_executable(sayso-features features_tool.cpp)
  target_link_libraries(sayso-features PRIVATE sayso_guard)
endif()
