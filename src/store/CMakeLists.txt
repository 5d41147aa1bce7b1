sayso_layer(store
  SOURCES bans.cpp event_graph.cpp filing.cpp memory_record.cpp pack.cpp past.cpp refold.cpp remains.cpp
          salvage.cpp selection.cpp sqlite.cpp sqlite_index.cpp sqlite_index_packing.cpp
          sqlite_index_vectors.cpp sqlite_journal.cpp sqlite_local.cpp sqlite_log.cpp sqlite_packs.cpp
          sqlite_pages.cpp sqlite_projections.cpp sqlite_queue.cpp sqlite_schema.cpp sqlite_selection.cpp
          sqlite_store.cpp table_store.cpp table_store_writing.cpp transfer.cpp
  USES belief
  LIBRARIES dep::sqlite
  TESTS salvage_test.cpp store_test.cpp)

if(SAYSO_TESTS)
  # Compiled once, and linked into the tests of every store.
  add_library(store_conformance OBJECT conformance_test.cpp convergence_test.cpp model_test.cpp)
  target_link_libraries(store_conformance PRIVATE sayso_store GTest::gmock rapidcheck)
  target_compile_options(store_conformance PRIVATE -O0)
  target_link_libraries(store_test PRIVATE store_conformance)
endif()
