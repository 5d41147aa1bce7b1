add_executable(sayso-embed embed_tool.cpp)
target_link_libraries(sayso-embed PRIVATE sayso_encoder CLI11::CLI11 nlohmann_json::nlohmann_json)
