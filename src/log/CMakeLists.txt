sayso_layer(log
  SOURCES clock.cpp content.cpp crypto.cpp event.cpp fields.cpp header.cpp records.cpp
  USES base
  LIBRARIES dep::sodium
  TESTS codec_test.cpp known_answers_test.cpp)
