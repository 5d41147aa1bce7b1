sayso_layer(store
  SOURCES event_graph.cpp memory_record.cpp pack.cpp past.cpp refold.cpp remains.cpp salvage.cpp
          selection.cpp sqlite.cpp sqlite_index.cpp sqlite_index_packing.cpp sqlite_index_vectors.cpp
          sqlite_journal.cpp sqlite_log.cpp sqlite_packs.cpp sqlite_pages.cpp
          sqlite_projections.cpp sqlite_queue.cpp sqlite_schema.cpp sqlite_selection.cpp sqlite_store.cpp
          sqlite_tables.cpp
  USES belief
  LIBRARIES dep::sqlite
  TESTS convergence_test.cpp model_test.cpp salvage_test.cpp store_test.cpp)
