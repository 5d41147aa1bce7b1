sayso_layer(text
  SOURCES characters.cpp stems.cpp terms.cpp unicode.cpp words.cpp
  USES base
  LIBRARIES dep::re2 dep::stemmer dep::utf8proc)
