sayso_layer(team
  SOURCES changes.cpp claim_line.cpp export.cpp file.cpp ledger.cpp page.cpp purge.cpp sheet.cpp
          trust.cpp
  USES memory
  TESTS page_test.cpp)
