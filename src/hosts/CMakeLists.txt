sayso_layer(hosts
  SOURCES adapters.cpp antigravity.cpp antigravity_log.cpp claude_code.cpp codex.cpp cursor.cpp
          detect.cpp gemini.cpp opencode.cpp prompts.cpp reading.cpp rule_files.cpp tools.cpp
  USES transcripts
  TESTS adapters_test.cpp payloads_test.cpp)

sayso_embed(hosts opencode_plugin.js)
