# Puts the package `webarc` in python/ of the build folder, with `python/run` to use it there.

if(DEFINED WEBARC_PYTHON AND NOT WEBARC_PYTHON)
  return()
endif()

# Debian's cffi belongs to the system's Python, which need not be first on PATH.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 3.11 QUIET COMPONENTS Interpreter Development.Module)
set(can_build OFF)
if(Python3_FOUND)
  execute_process(COMMAND ${Python3_EXECUTABLE} -c "import cffi, setuptools"
                  RESULT_VARIABLE import_status ERROR_QUIET)
  string(COMPARE EQUAL "${import_status}" 0 can_build)
endif()

option(WEBARC_PYTHON "Build the Python package" ${can_build})
if(NOT WEBARC_PYTHON)
  return()
elseif(NOT can_build)
  message(FATAL_ERROR "WEBARC_PYTHON needs Python 3.11 or later, its headers, cffi and setuptools. "
                      "`./bootstrap python` installs them; Python3_EXECUTABLE names another Python.")
endif()

set(package ${PROJECT_BINARY_DIR}/python/webarc)
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/tools/generate.py)
set(symbols ${CMAKE_CURRENT_SOURCE_DIR}/tools/native.map)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/webarc/*.h)
add_custom_command(OUTPUT native.c
                   COMMAND Python3::Interpreter ${generator} ${PROJECT_SOURCE_DIR}/include native.c
                   DEPENDS ${generator} ${headers}
                   VERBATIM)

# It holds libwebarc, shares the system's libcurl and SQLite with its host, and exports one symbol.
Python3_add_library(webarc_python MODULE ${CMAKE_CURRENT_BINARY_DIR}/native.c)
set_target_properties(webarc_python PROPERTIES
                      OUTPUT_NAME _native.abi3 LIBRARY_OUTPUT_DIRECTORY ${package}
                      LINK_DEPENDS ${symbols})
target_link_libraries(webarc_python PRIVATE webarc_static)
target_link_options(webarc_python PRIVATE LINKER:--version-script=${symbols})

set(sources ${CMAKE_CURRENT_SOURCE_DIR}/webarc)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${sources}
     webarc/*.py webarc/*.pyi webarc/py.typed)
file(GLOB_RECURSE old_links ${package}/*.py*)
file(REMOVE ${package}/py.typed ${old_links})
foreach(module IN LISTS modules)
  get_filename_component(folder webarc/${module} DIRECTORY)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/${folder})
  file(CREATE_LINK ${sources}/${module} ${package}/${module} SYMBOLIC)
  # Only the wheel asks for this component.
  install(FILES ${sources}/${module} DESTINATION ${folder} COMPONENT wheel EXCLUDE_FROM_ALL)
endforeach()

set(sanitizer_runtime "")
if(WEBARC_SANITIZE MATCHES address)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
                  OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
configure_file(tools/run.in ${PROJECT_BINARY_DIR}/python/run @ONLY)

install(TARGETS webarc_python DESTINATION webarc COMPONENT wheel EXCLUDE_FROM_ALL)
