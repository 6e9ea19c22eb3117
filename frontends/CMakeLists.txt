# install_program(TARGET NAME COMPONENT MANUAL): TARGET becomes the program NAME, with that man page
# unless it is "". It finds the library relative to itself, so it works under any prefix.
function(install_program target name component manual)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${target} PROPERTIES
                        OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  install(TARGETS ${target} COMPONENT ${component})
  if(manual)
    configure_file(${manual} ${PROJECT_BINARY_DIR}/manual/${name}.1 @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/manual/${name}.1
            DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
  endif()
endfunction()

if(WEBARC_CLI)
  add_subdirectory(web)
  add_subdirectory(cli)
  if(WEBARC_FCGI)
    add_subdirectory(fcgi)
  endif()
endif()

if(WEBARC_Z3950)
  add_subdirectory(z3950)
endif()
