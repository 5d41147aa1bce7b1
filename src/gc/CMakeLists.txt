sayso_layer(gc
  SOURCES expiry.cpp gc.cpp merges.cpp report.cpp wear.cpp
  USES graph
  TESTS gc_test.cpp)
