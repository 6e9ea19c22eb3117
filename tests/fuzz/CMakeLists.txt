# The unit tests link these objects too, to replay inputs/ with any compiler.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
# The web frontend's forms and templates come with them.
set(web ${PROJECT_SOURCE_DIR}/frontends/web)
file(GLOB web_sources CONFIGURE_DEPENDS ${web}/http/*.c ${web}/support/*.c ${web}/template/*.c)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${sources} ${web_sources})
target_compile_options(fuzz_targets PRIVATE -Wall)
target_include_directories(fuzz_targets PUBLIC . ../unit ${web}/..)
target_link_libraries(fuzz_targets PUBLIC webarc_objects)

if(WEBARC_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzzer ../unit/support/chunks.c)
  target_link_libraries(fuzzer PRIVATE fuzz_targets webarc_objects)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
