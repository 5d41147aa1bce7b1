sayso_layer(belief
  SOURCES acts.cpp assemble.cpp conflicts.cpp erasure.cpp fold.cpp keys.cpp memory.cpp policy.cpp registry.cpp roster.cpp
          value.cpp vantage.cpp
  USES log text
  TESTS fold_test.cpp)
