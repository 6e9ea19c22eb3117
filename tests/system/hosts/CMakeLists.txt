# Programs that embed the library, for the system tests to run.
pkg_check_modules(NEIGHBOURS REQUIRED IMPORTED_TARGET libcurl libxml-2.0 sqlite3)

function(add_host name)
  add_executable(host_${name} ${name}.c host.c)
  set_target_properties(host_${name} PROPERTIES OUTPUT_NAME ${name})
  target_compile_options(host_${name} PRIVATE -Wall)
  target_link_libraries(host_${name} PRIVATE Threads::Threads ${ARGN})
endfunction()

find_package(Threads REQUIRED)
add_host(callbacks webarc)
add_host(neighbour webarc PkgConfig::NEIGHBOURS)
add_host(threads webarc)
add_host(calendar webarc_objects)
add_host(steady webarc_objects)
set_target_properties(host_steady PROPERTIES ENABLE_EXPORTS ON)
add_host(starve webarc_objects)
target_link_options(host_starve PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup)

# It is never edited, so only what shows a change of the headers may be an error in it.
add_executable(host_frozen ${PROJECT_SOURCE_DIR}/tests/compatibility/programs/frozen.c)
set_target_properties(host_frozen PROPERTIES OUTPUT_NAME frozen C_STANDARD 99)
target_compile_options(host_frozen PRIVATE -Wno-error -Werror=implicit-function-declaration
                       -Werror=incompatible-pointer-types -Werror=int-conversion)
target_link_libraries(host_frozen PRIVATE webarc)

if(WEBARC_CLI)
  add_executable(host_watched disk_calls.c ${PROJECT_SOURCE_DIR}/frontends/cli/main.c)
  set_target_properties(host_watched PROPERTIES OUTPUT_NAME watched ENABLE_EXPORTS ON)
  target_link_libraries(host_watched PRIVATE webarc_cli_objects Threads::Threads)

  add_executable(host_next_format next_format.c ${PROJECT_SOURCE_DIR}/frontends/cli/main.c)
  set_target_properties(host_next_format PROPERTIES OUTPUT_NAME next_format)
  target_link_libraries(host_next_format PRIVATE webarc_cli_objects webarc_objects)
  target_link_options(host_next_format PRIVATE LINKER:--wrap=wa_store_schema)
endif()
