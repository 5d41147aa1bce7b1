sayso_layer(extract
  SOURCES commands.cpp deadline.cpp directives.cpp errors.cpp grammar.cpp injected.cpp
          language/languages.cpp layout.cpp likeness.cpp markers.cpp mentions.cpp output.cpp
          own_words.cpp passages.cpp personal_facts.cpp phrases.cpp repetition.cpp rule.cpp
          sections.cpp shell.cpp third_person.cpp turns.cpp typed.cpp
  USES base log text
  TESTS commands_test.cpp directives_test.cpp personal_test.cpp prose_test.cpp)

if(SAYSO_TESTS)
  target_compile_definitions(extract_test PRIVATE SAYSO_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")
endif()
