sayso_layer(hosts
  SOURCES claude_code.cpp detect.cpp hook.cpp watchdog.cpp
  USES memory
  LIBRARIES nlohmann_json::nlohmann_json)
