# Only sayso-net links it, so libpq is linked as the system has it. Pipelines came with 14.
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)

sayso_layer(postgres
  SOURCES address.cpp connection.cpp database.cpp event_log.cpp index.cpp index_vectors.cpp
          local_state.cpp locks.cpp parameter.cpp projections.cpp queue.cpp row.cpp schema.cpp
          scrub.cpp selection.cpp shelves.cpp
  USES store
  LIBRARIES PkgConfig::libpq
  TESTS postgres_test.cpp
  TESTS_UNDER ${PROJECT_SOURCE_DIR}/scripts/postgres.sh with)

if(SAYSO_TESTS)
  target_link_libraries(postgres_test PRIVATE store_conformance)
  # Each case makes several stores.
  set_tests_properties(postgres PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=10")
endif()
