# Defines goldendiff::goldendiff, the shared library, and goldendiff::static.
if(TARGET goldendiff::goldendiff)
  return()
endif()

get_filename_component(_goldendiff_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(goldendiff::goldendiff SHARED IMPORTED)
set_target_properties(goldendiff::goldendiff PROPERTIES
  IMPORTED_LOCATION "${_goldendiff_prefix}/lib/libgoldendiff.so.0"
  IMPORTED_SONAME libgoldendiff.so.0
  INTERFACE_INCLUDE_DIRECTORIES "${_goldendiff_prefix}/include")

add_library(goldendiff::static STATIC IMPORTED)
set_target_properties(goldendiff::static PROPERTIES
  IMPORTED_LOCATION "${_goldendiff_prefix}/lib/libgoldendiff.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_goldendiff_prefix}/include"
  INTERFACE_LINK_LIBRARIES "stdc++;m;pthread")

unset(_goldendiff_prefix)
