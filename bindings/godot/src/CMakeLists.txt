cmake_minimum_required(VERSION 3.16)
project(rulesmith_godot C)

find_package(rulesmith REQUIRED)

add_library(rulesmith_godot MODULE godot.c handle.c json.c)
target_include_directories(rulesmith_godot SYSTEM PRIVATE "${GODOT_HEADERS}")
target_link_libraries(rulesmith_godot PRIVATE rulesmith::static)
set_target_properties(rulesmith_godot PROPERTIES
  C_STANDARD 11 C_VISIBILITY_PRESET hidden PREFIX "" SUFFIX "" OUTPUT_NAME "${FILE_NAME}")

# Of the static library, only what is used is kept, and none of it is exported.
if(APPLE)
  target_link_options(rulesmith_godot PRIVATE -Wl,-dead_strip -Wl,-exported_symbol,_rulesmith_godot_init)
elseif(UNIX)
  target_link_options(rulesmith_godot PRIVATE -Wl,--gc-sections -Wl,--exclude-libs,ALL -Wl,--strip-debug)
endif()
if(NOT MSVC)
  target_compile_options(rulesmith_godot PRIVATE -Wall -Wextra)
endif()

install(TARGETS rulesmith_godot LIBRARY DESTINATION .)
