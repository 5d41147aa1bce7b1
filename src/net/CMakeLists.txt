find_package(CURL 7.85 REQUIRED)

sayso_layer(net
  SOURCES download.cpp fetch_model.cpp
  USES base encoder
  LIBRARIES CURL::libcurl dep::sodium)

add_executable(sayso-net main.cpp)
target_link_libraries(sayso-net PRIVATE sayso_net CLI11::CLI11)
install(TARGETS sayso-net)
