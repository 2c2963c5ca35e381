# Defines rulesmith::shared and rulesmith::static.
if(TARGET rulesmith::shared)
  return()
endif()

get_filename_component(_rulesmith_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_rulesmith_lib "${_rulesmith_root}/lib")

add_library(rulesmith::shared SHARED IMPORTED)
add_library(rulesmith::static STATIC IMPORTED)
set_target_properties(rulesmith::shared rulesmith::static PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${_rulesmith_root}/include")

if(WIN32)
  set_target_properties(rulesmith::shared PROPERTIES
    IMPORTED_LOCATION "${_rulesmith_lib}/rulesmith.dll"
    IMPORTED_IMPLIB "${_rulesmith_lib}/rulesmith.dll.lib")
  set_target_properties(rulesmith::static PROPERTIES
    IMPORTED_LOCATION "${_rulesmith_lib}/rulesmith.lib"
    INTERFACE_LINK_LIBRARIES "advapi32;bcrypt;dbghelp;ntdll;userenv;ws2_32")
else()
  set_target_properties(rulesmith::shared PROPERTIES
    IMPORTED_LOCATION "${_rulesmith_lib}/librulesmith${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set_target_properties(rulesmith::static PROPERTIES
    IMPORTED_LOCATION "${_rulesmith_lib}/librulesmith.a"
    INTERFACE_LINK_LIBRARIES "pthread;m;${CMAKE_DL_LIBS}")
  # The archive holds code that nothing calls, such as the compiler in the runtime's. MSVC drops that by itself.
  set_property(TARGET rulesmith::static PROPERTY
    INTERFACE_LINK_OPTIONS "LINKER:$<IF:$<PLATFORM_ID:Darwin,iOS>,-dead_strip,--gc-sections>")
endif()
