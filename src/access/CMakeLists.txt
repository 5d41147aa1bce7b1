sayso_layer(access
  SOURCES key.cpp keyring.cpp rate_limiter.cpp tokens.cpp
  USES store text
  LIBRARIES dep::sodium
  TESTS access_test.cpp)
