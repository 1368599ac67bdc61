# Optimising the tests' own code would take far longer than it saves.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

# tools/test installs the peers that some tests need. Other systems leave those tests out.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(MATC_REQUIRED_ON_LINUX REQUIRED)
endif()

add_library(matc_test_main OBJECT main.cpp)
matc_configure_target(matc_test_main)
target_link_libraries(matc_test_main PUBLIC matc_dep_googletest)

# matc_test(NAME [GL [WEBGL]] [INSIDE layer] LINK target...): one program from the .cpp files under this folder.
# A test of a layer's own parts names it as INSIDE, and so sees the headers of its src/.
# GL tests run three times: on all that the driver has, held to OpenGL 3.3, and held to OpenGL ES 3.0.
# WEBGL adds a fourth, under WebGL's rules for buffers.
function(matc_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GL;WEBGL" "INSIDE" "LINK")
  matc_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  add_executable(${name} ${sources})
  matc_configure_target(${name})
  target_link_libraries(${name} PRIVATE matc_test_support ${arg_LINK} matc_test_main)
  if(arg_INSIDE)
    target_link_libraries(${name} PRIVATE matc_${arg_INSIDE}_internal)
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:matc_${arg_INSIDE},MATC_PRIVATE_HEADERS>)
  endif()
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  if(arg_GL)
    add_test(NAME ${name}_gl33 COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name}_gl33 PROPERTIES
      ENVIRONMENT "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
    add_test(NAME ${name}_es30 COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name}_es30 PROPERTIES
      ENVIRONMENT "MATC_TEST_API=gles;MESA_GLES_VERSION_OVERRIDE=3.0;MESA_EXTENSION_OVERRIDE=-GL_EXT_buffer_storage")
  endif()
  if(arg_WEBGL)
    add_test(NAME ${name}_webgl COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name}_webgl PROPERTIES ENVIRONMENT MATC_TEST_API=webgl)
  endif()
endfunction()

# For a test that opens windows: one at a time, and without LeakSanitizer, because D-Bus, Xlib and
# the GLX driver keep memory at exit in modules that are unloaded by then and cannot be suppressed.
# From 3.4, GLFW would try Wayland before the virtual X screen.
function(matc_windowed_test name)
  set_tests_properties(${name} PROPERTIES
    RESOURCE_LOCK xvfb ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0;XDG_SESSION_TYPE=x11")
endfunction()

matc_add_all_subdirectories(benchmarks support)
