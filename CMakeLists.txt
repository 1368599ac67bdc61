cmake_minimum_required(VERSION 3.22)
project(matc VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Checker, previewer and renderer for .material files")

option(MATC_BUILD_RENDER "Build matc::render" ON)
option(MATC_BUILD_CHECK "Build matc::check, which needs glslang" ${PROJECT_IS_TOP_LEVEL})
option(MATC_BUILD_TOOLS "Build the matc program" ${PROJECT_IS_TOP_LEVEL})
option(MATC_BUILD_TESTS "Build the tests and the manual's examples" OFF)
option(MATC_BUILD_BENCHMARKS "Build the benchmarks and their peers" OFF)
option(MATC_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(tools/cmake/targets.cmake)
find_package(Threads REQUIRED)

add_subdirectory(libmaterial)
matc_add_subdirectories(IF MATC_BUILD_RENDER librender)
matc_add_subdirectories(IF MATC_BUILD_TOOLS tools/matc)
if(MATC_BUILD_TESTS)
  enable_testing()
endif()
matc_add_subdirectories(IF MATC_BUILD_TESTS tests docs/examples)
matc_add_subdirectories(IF MATC_BUILD_BENCHMARKS tests/benchmarks)
