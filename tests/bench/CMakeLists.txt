find_package(Threads REQUIRED)
add_executable(vast-site harness/vast_site.c)
target_compile_options(vast-site PRIVATE -Wall)
target_link_libraries(vast-site PRIVATE Threads::Threads)
