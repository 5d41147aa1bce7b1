sayso_layer(text
  SOURCES characters.cpp clean.cpp dates.cpp kindred.cpp markdown.cpp named_secrets.cpp
          named_times.cpp outdating.cpp period.cpp personal_data.cpp replacements.cpp
          secret_kinds.cpp sentences.cpp shaped_secrets.cpp shorten.cpp skeleton.cpp stems.cpp
          subjects.cpp terms.cpp tokens.cpp unicode.cpp visible.cpp words.cpp
  USES base
  LIBRARIES dep::re2 dep::stemmer dep::utf8proc
  TESTS budget_test.cpp clean_test.cpp dates_test.cpp kindred_test.cpp named_times_test.cpp
        terms_test.cpp wording_test.cpp)

if(SAYSO_TESTS)
  add_executable(estimate_tokens ${PROJECT_SOURCE_DIR}/bench/tokens/estimate.cpp)
  target_link_libraries(estimate_tokens PRIVATE sayso_text)
endif()
