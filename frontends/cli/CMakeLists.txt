# The program in manual/ links these objects too, for their tables.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(main\\.c|manual/)")
add_library(webarc_cli_objects OBJECT ${sources})
target_compile_options(webarc_cli_objects PUBLIC ${WEBARC_WARNINGS})
target_include_directories(webarc_cli_objects PUBLIC .)
target_link_libraries(webarc_cli_objects PUBLIC webarc webarc_web)

add_executable(webarc_cli main.c)
target_link_libraries(webarc_cli PRIVATE webarc_cli_objects)
install_program(webarc_cli webarc cli "")

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "Built programs cannot run here, so the man page and completion are not made")
else()
  add_subdirectory(manual)
endif()
