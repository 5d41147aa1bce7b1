add_executable(sayso-embed embed_tool.cpp)
target_link_libraries(sayso-embed PRIVATE sayso_encoder CLI11::CLI11 nlohmann_json::nlohmann_json)

# Every kernel again, in portable code. The options that name instructions do not reach this folder.
find_path(SIMDE_INCLUDE_DIR simde/simde-common.h REQUIRED)
set(all_kernels ${x86_kernels} ${arm_kernels})
list(TRANSFORM all_kernels PREPEND ../)
add_library(emulated_kernels STATIC ${all_kernels})
target_include_directories(emulated_kernels SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
target_compile_definitions(emulated_kernels PRIVATE
  SAYSO_KERNELS=emulated SIMDE_ENABLE_NATIVE_ALIASES SIMDE_NO_NATIVE)
target_compile_options(emulated_kernels PRIVATE -O0 -Wno-psabi)
target_link_libraries(emulated_kernels PRIVATE sayso_encoder)
target_link_libraries(encoder_test PRIVATE emulated_kernels)
