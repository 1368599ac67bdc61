# Applications that have their own way to OpenGL. They link matc::render and nothing private.

# An application's glad has global functions, or with --mx a table, as librender's own has.
find_program(MATC_GLAD glad)
if(MATC_GLAD)
  set(flavors global mx)
else()
  message(STATUS "The tests of applications with a glad of their own are left out, for want of glad 2")
endif()
foreach(flavor IN LISTS flavors)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/glad_${flavor})
  add_custom_command(
    OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    COMMAND ${MATC_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug
            --out-path ${folder} c $<$<STREQUAL:${flavor},mx>:--mx>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(host_glad_${flavor} OBJECT ${folder}/src/gl.c)
  target_include_directories(host_glad_${flavor} SYSTEM PUBLIC ${folder}/include)

  add_executable(host_with_glad_${flavor} glad_host.cpp)
  matc_configure_target(host_with_glad_${flavor})
  target_link_libraries(host_with_glad_${flavor} PRIVATE matc::render host_glad_${flavor} matc_headless)
  add_test(NAME host_with_glad_${flavor} COMMAND host_with_glad_${flavor})
endforeach()

find_package(SDL2 QUIET ${MATC_REQUIRED_ON_LINUX})
if(NOT SDL2_FOUND)
  message(STATUS "The test of an application on SDL2 is left out, for want of it")
  return()
endif()
find_program(MATC_XVFB_RUN xvfb-run)
add_executable(host_on_sdl sdl_host.cpp)
matc_configure_target(host_on_sdl)
target_link_libraries(host_on_sdl PRIVATE matc::render SDL2::SDL2)
add_test(NAME host_on_sdl COMMAND $<$<BOOL:${MATC_XVFB_RUN}>:${MATC_XVFB_RUN}$<SEMICOLON>-a>
         $<TARGET_FILE:host_on_sdl> COMMAND_EXPAND_LISTS)
matc_windowed_test(host_on_sdl)
