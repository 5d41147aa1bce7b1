sayso_layer(convert
  SOURCES chunks.cpp code.cpp convert.cpp format.cpp job.cpp office.cpp office_xml.cpp pages.cpp
          pandoc.cpp seams.cpp speech.cpp workshop.cpp
  USES base extract log text
  TESTS chunks_test.cpp convert_test.cpp parsers_test.cpp)
