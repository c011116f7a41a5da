cmake_minimum_required(VERSION 3.20)
project(bestiary VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Evolves virtual creatures and tunes flocks and crowds")

option(BESTIARY_STRICT "Treat compiler warnings as errors" OFF)
option(BESTIARY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BESTIARY_TESTS "Build the tests and benchmarks, if cmocka is there" ON)

include(cmake/Compiler.cmake)
include(cmake/Modules.cmake)
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(src)
if(EXISTS ${PROJECT_SOURCE_DIR}/viewer/CMakeLists.txt)
  add_subdirectory(viewer)
endif()
if(BESTIARY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
