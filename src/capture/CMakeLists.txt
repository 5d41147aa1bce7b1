sayso_layer(capture
  SOURCES bookmark.cpp digest.cpp fixes.cpp handoff.cpp harvest.cpp ingest.cpp intake.cpp
          journal.cpp meanings.cpp said.cpp scribe.cpp spool.cpp
  USES extract memory transcripts
  TESTS capture_test.cpp)
