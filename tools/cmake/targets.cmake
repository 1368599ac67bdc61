# Settings that every target of this project shares.

function(matc_configure_for_windows target)
  target_compile_definitions(${target} PRIVATE
    NOMINMAX WIN32_LEAN_AND_MEAN _CRT_NONSTDC_NO_WARNINGS _CRT_SECURE_NO_WARNINGS)
  # A whole target in one unit has more sections than the plain format of object files holds.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:$<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>>)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL EXECUTABLE)
    return()
  endif()
  # The manifest makes arguments and the environment UTF-8. Every thread gets the stack of a Linux process, which
  # the limits on nesting are chosen for.
  if(MSVC)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.manifest)
    target_link_options(${target} PRIVATE /STACK:8388608)
  else()
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.rc)
    target_link_options(${target} PRIVATE LINKER:--stack,8388608)
  endif()
endfunction()

function(matc_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(WIN32)
    matc_configure_for_windows(${target})
  endif()
  if(MSVC)
    # 4244, 4267 and 4305 are the conversions of numbers that -Wall lets pass; 4456 to 4459 are -Wshadow.
    target_compile_options(${target} PRIVATE /W4 /wd4244 /wd4267 /wd4305 /wd4456 /wd4457 /wd4458 /wd4459
      /utf-8 /permissive- /Zc:preprocessor /Zc:__cplusplus $<$<BOOL:${MATC_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${MATC_WERROR}>:-Werror>)
    # GCC takes the sources of a unity build for headers.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    # Clang 19 blames callers of stable_sort for a deprecated call within libstdc++ 12.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
    # When it optimises, GCC 12 wrongly finds an overlap in `"text" + std::string`, and fields without a value
    # in an aggregate that an exception unwinds.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-Wno-restrict$<SEMICOLON>-Wno-maybe-uninitialized>)
    endif()
  endif()
endfunction()

# matc_optimize(FLAG TARGET...): the level of optimisation in a Release build with MATC_QUICK_BUILD. Code
# that runs once a file or a frame gains little from more, and takes twice as long to compile.
function(matc_optimize flag)
  if(MATC_QUICK_BUILD AND NOT MSVC)
    set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:${flag}>)
    # Below -O2, GCC loses track of whether a std::optional is set, and warns of its value.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT flag STREQUAL -O2)
      set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -Wno-maybe-uninitialized)
    endif()
  endif()
endfunction()

# Sets `out` to the .cpp files under the given folders. NAME_posix.cpp is left out on Windows, and NAME_windows.cpp
# elsewhere. The latter is compiled by itself, so that the macros of windows.h reach no other file.
function(matc_sources out)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix[.]cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows[.]cpp$")
  endif()
  set(${out} ${sources} PARENT_SCOPE)
  list(FILTER sources INCLUDE REGEX "_windows[.]cpp$")
  set_property(SOURCE ${sources} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# matc_library(NAME FOLDER...): a static library of those folders.
function(matc_library target)
  matc_sources(sources ${ARGN})
  add_library(${target} STATIC ${sources})
  matc_configure_target(${target})
  # A project that embeds this one builds only the libraries that it links.
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT MATC_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Fails the build of a layer that includes a public header of libmaterial which is not in `allowed`.
function(matc_guard_includes name allowed)
  file(GLOB forbidden RELATIVE ${PROJECT_SOURCE_DIR}/libmaterial/include ${PROJECT_SOURCE_DIR}/libmaterial/include/*/*/*.h)
  list(TRANSFORM allowed REPLACE ".+" "matc/material/\\0.h")
  list(REMOVE_ITEM forbidden ${allowed})
  list(JOIN forbidden , forbidden)
  file(GLOB_RECURSE files ${name}/*.h ${name}/*.cpp)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/includes.cmake)
  add_custom_command(OUTPUT ${name}.includes DEPENDS ${files} ${script} COMMENT "Checking the includes of ${name}"
    COMMAND ${CMAKE_COMMAND} -DLAYER=${CMAKE_CURRENT_SOURCE_DIR}/${name} -DFORBIDDEN=${forbidden} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.includes VERBATIM)
  add_custom_target(matc_${name}_includes DEPENDS ${name}.includes)
  add_dependencies(matc_${name} matc_${name}_includes)
endfunction()

# matc_layer(NAME [USES layer...] [OWNS header...]
#            [DEPENDS name...] [DEPENDS_ON_HEADERS name...] [DEPENDS_IN_HEADERS name...])
#
# Makes the library matc_NAME from NAME/src, and matc_NAME_internal, which also gives the headers of
# NAME/internal. A layer can include only what it USES, and what those use: nothing else is on its path.
# OWNS names its own among the public headers of libmaterial, which several layers share a folder for.
# The last three name dependencies: compiled ones, those that are all headers and so leave no trace in
# the installed package, and those that the layer passes on to its users.
function(matc_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;OWNS;DEPENDS;DEPENDS_ON_HEADERS;DEPENDS_IN_HEADERS")
  foreach(kind IN ITEMS DEPENDS DEPENDS_ON_HEADERS DEPENDS_IN_HEADERS)
    list(TRANSFORM arg_${kind} PREPEND matc_dep_)
  endforeach()
  list(TRANSFORM arg_USES PREPEND matc_)
  list(TRANSFORM arg_USES APPEND _internal OUTPUT_VARIABLE internals)
  set(library matc_${name})

  matc_library(${library} ${name}/src)
  set_target_properties(${library} PROPERTIES MATC_PRIVATE_HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/src)
  target_include_directories(${library} PRIVATE ${name}/src ${name}/internal
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PUBLIC ${arg_USES} PRIVATE ${arg_DEPENDS})
  foreach(unexported IN LISTS internals arg_DEPENDS_ON_HEADERS arg_DEPENDS_IN_HEADERS)
    target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:${unexported}>)
  endforeach()

  foreach(used IN LISTS arg_USES)
    get_property(headers TARGET ${used} PROPERTY MATC_PUBLIC_HEADERS)
    list(APPEND arg_OWNS ${headers})
  endforeach()
  set_property(TARGET ${library} PROPERTY MATC_PUBLIC_HEADERS ${arg_OWNS})
  matc_guard_includes(${name} "${arg_OWNS}")

  add_library(${library}_internal INTERFACE)
  target_include_directories(${library}_internal INTERFACE ${name}/internal)
  target_link_libraries(${library}_internal INTERFACE ${library} ${internals} ${arg_DEPENDS_IN_HEADERS})
endfunction()

# matc_embed_file(TARGET NAME FILE): a library with the file's bytes as NAMEBytes and NAMESize. An empty FILE has none.
function(matc_embed_file target name file)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/embed_file.cmake)
  add_custom_command(OUTPUT ${target}.c DEPENDS ${file} ${script} COMMENT "Embedding ${name}"
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/${target}.c -P ${script} VERBATIM)
  add_library(${target} STATIC ${target}.c)
endfunction()

# Adds every folder below this one that has a CMakeLists.txt.
function(matc_add_all_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
