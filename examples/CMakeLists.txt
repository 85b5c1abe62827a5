# Builds the examples against an installed goldendiff:
#   cmake -S examples -B build -DCMAKE_PREFIX_PATH=DIR && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(goldendiff_examples C CXX)

find_package(goldendiff 0.1 REQUIRED)

add_executable(list_changes list_changes.c)
target_link_libraries(list_changes goldendiff::static)

add_executable(unanchored_parts unanchored_parts.cc)
target_compile_features(unanchored_parts PRIVATE cxx_std_17)
target_link_libraries(unanchored_parts goldendiff::goldendiff)
