cmake_minimum_required(VERSION 3.18)
project(webarc VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Harvests web sites into WARC files and keeps them")

option(WEBARC_CLI "Build the command line, webarc" ON)
option(WEBARC_SERVER "Give the command line an HTTP server, on libmicrohttpd" ON)
option(WEBARC_FCGI "With the command line, build the FastCGI server, webarc-fcgi, if there is libfcgi" ON)
option(WEBARC_Z3950 "Build the Z39.50 server, webarc-z3950, if there is libyaz" ON)
option(WEBARC_BROTLI "Decode bodies that were sent in brotli" ON)
option(WEBARC_ZSTD "Decode bodies that were sent in zstd" ON)
option(WEBARC_POSTGRESQL "Let a store keep its database in PostgreSQL" ON)
option(WEBARC_EXAMPLES "Build the example programs" ON)
option(BUILD_TESTING "Build the tests (needs Criterion)" ON)
option(WEBARC_WERROR "Treat compiler warnings in the source as errors" OFF)
set(WEBARC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)

if(WEBARC_SANITIZE)
  add_compile_options(-fsanitize=${WEBARC_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WEBARC_SANITIZE})
endif()

set(WEBARC_WARNINGS -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla -Wwrite-strings -Wno-missing-field-initializers
                    $<$<BOOL:${WEBARC_WERROR}>:-Werror>)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

add_subdirectory(libwebarc)
add_subdirectory(pkgconfig)

add_subdirectory(frontends)

if(WEBARC_EXAMPLES)
  add_subdirectory(examples)
endif()

add_subdirectory(bindings/python)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
