set(WEBARC_ZSH_DIR ${CMAKE_INSTALL_DATADIR}/zsh/site-functions
    CACHE STRING "Where zsh completion is installed")

add_executable(webarc_describe main.c man.c shell.c surface.c)
target_link_libraries(webarc_describe PRIVATE webarc_cli_objects)

set(folder ${PROJECT_BINARY_DIR}/manual)
file(MAKE_DIRECTORY ${folder})

# describe(FORMAT FILE [PART...]): FILE is what webarc_describe prints, and then the parts.
function(describe format file)
  add_custom_command(OUTPUT ${folder}/${file}
                     COMMAND webarc_describe ${format} > ${CMAKE_CURRENT_BINARY_DIR}/${format}
                     COMMAND ${CMAKE_COMMAND} -E cat ${CMAKE_CURRENT_BINARY_DIR}/${format} ${ARGN}
                             > ${folder}/${file}
                     DEPENDS webarc_describe webarc ${ARGN}
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
endfunction()

describe(man webarc.1 closing.man)
describe(bash webarc.bash propose.sh complete.bash)
describe(zsh _webarc propose.sh complete.zsh)
describe(surface surface.txt)
add_custom_target(webarc_manual ALL
                  DEPENDS ${folder}/webarc.1 ${folder}/webarc.bash ${folder}/_webarc
                          ${folder}/surface.txt)

install(FILES ${folder}/webarc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install(FILES ${folder}/webarc.bash RENAME webarc
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT cli)
install(FILES ${folder}/_webarc DESTINATION ${WEBARC_ZSH_DIR} COMPONENT cli)
