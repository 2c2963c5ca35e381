cmake_minimum_required(VERSION 3.16)
project(chests C)

find_package(rulesmith REQUIRED)
add_executable(chests chests.c)
target_link_libraries(chests PRIVATE rulesmith::static)
