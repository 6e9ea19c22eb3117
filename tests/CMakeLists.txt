add_subdirectory(fuzz)
add_subdirectory(bench)

pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(NOT CRITERION_FOUND)
  message(STATUS "Criterion was not found, so the unit tests are not built")
  return()
endif()

if(NOT WEBARC_BROTLI OR NOT WEBARC_ZSTD)
  message(STATUS "A codec is left out, so the unit tests are not built")
  return()
endif()

pkg_check_modules(BROTLI_ENCODER REQUIRED IMPORTED_TARGET libbrotlienc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit-tests ${sources})
target_compile_options(unit-tests PRIVATE -Wall)
target_compile_definitions(unit-tests PRIVATE TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(unit-tests PRIVATE unit)
target_link_libraries(unit-tests PRIVATE fuzz_targets webarc_objects PkgConfig::CRITERION
                      PkgConfig::BROTLI_ENCODER)
add_subdirectory(system/hosts)
add_test(NAME unit COMMAND unit-tests)
