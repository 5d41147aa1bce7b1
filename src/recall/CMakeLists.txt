sayso_layer(recall
  SOURCES block.cpp card.cpp embedding.cpp gate.cpp entry.cpp ledger.cpp pool.cpp query.cpp repeats.cpp
          search.cpp signals.cpp
  USES encoder store
  TESTS block_test.cpp)
