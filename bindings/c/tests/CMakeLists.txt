cmake_minimum_required(VERSION 3.16)
project(rulesmith_tests C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
if(MSVC)
  add_compile_options(/W3 /utf-8 /D_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Werror)
endif()
# The expression keeps generators from adding a folder for each configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}>")

find_package(rulesmith REQUIRED)
find_package(Threads REQUIRED)

foreach(source cases.c behaviour.c threads.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE rulesmith::shared Threads::Threads)
endforeach()

# With the package of the runtime alone, build only this target.
add_executable(runtime EXCLUDE_FROM_ALL runtime.c)
target_link_libraries(runtime PRIVATE rulesmith::static)

# Windows looks for a library beside the program.
add_custom_command(TARGET cases POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:rulesmith::shared> ${CMAKE_BINARY_DIR})
