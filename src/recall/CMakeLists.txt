sayso_layer(recall
  SOURCES block.cpp card.cpp ledger.cpp
  USES store)
