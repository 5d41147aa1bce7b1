sayso_layer(base
  SOURCES bytes.cpp error.cpp files.cpp lines.cpp platform.cpp process.cpp progress.cpp time.cpp
  LIBRARIES dep::sodium
  TESTS files_test.cpp process_test.cpp)
target_link_libraries(sayso_base PUBLIC fmt::fmt-header-only Threads::Threads)
target_compile_definitions(sayso_base PUBLIC SAYSO_VERSION="${PROJECT_VERSION}")
