# For each dependency, how to find it and how to build it. See providing.cmake.
include(${CMAKE_CURRENT_LIST_DIR}/providing.cmake)
find_package(Threads REQUIRED)  # glslang's package needs it found first.

function(matc_find_cgif)
  find_path(MATC_CGIF_INCLUDE_DIR cgif.h)
  find_library(MATC_CGIF_LIBRARY cgif)
  if(MATC_CGIF_INCLUDE_DIR AND MATC_CGIF_LIBRARY)
    matc_installed(INCLUDE ${MATC_CGIF_INCLUDE_DIR} LINK ${MATC_CGIF_LIBRARY})
  endif()
endfunction()
function(matc_build_cgif)
  matc_from_source(INCLUDE ./inc SOURCES ./src/cgif.c ./src/cgif_raw.c)
endfunction()

function(matc_find_CLI11)
  matc_installed_package(CLI11 CLI11::CLI11)
endfunction()
function(matc_build_CLI11)
  matc_from_source(INCLUDE ./include)
endfunction()

# The property MATC_FONT of its target names the file.
function(matc_find_dejavu)
  find_file(MATC_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts $ENV{WINDIR}/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The TrueType font that is embedded for labels")
  if(MATC_FONT)
    matc_installed()
    set_target_properties(matc_dep_dejavu PROPERTIES MATC_FONT ${MATC_FONT})
  endif()
endfunction()
function(matc_build_dejavu)
  matc_from_source()
  set_target_properties(matc_dep_dejavu PROPERTIES MATC_FONT ${source}/ttf/DejaVuSans.ttf)
endfunction()

function(matc_find_fast_float)
  matc_installed_package(FastFloat FastFloat::fast_float)
endfunction()
function(matc_build_fast_float)
  matc_from_source(INCLUDE ./include)
endfunction()

function(matc_find_fmt)
  matc_installed_package(fmt fmt::fmt)
endfunction()
function(matc_build_fmt)
  matc_from_source(INCLUDE ./include SOURCES ./src/format.cc)
endfunction()

function(matc_find_freetype)
  find_package(Freetype MODULE QUIET)  # Few systems have a package of its own.
  if(TARGET Freetype::Freetype)
    matc_installed(LINK Freetype::Freetype)
    set_target_properties(matc_dep_freetype PROPERTIES MATC_PACKAGE Freetype)
  endif()
endfunction()
# TrueType and CFF outlines alone.
function(matc_build_freetype)
  set(settings ${PROJECT_BINARY_DIR}/freetype)
  file(CONFIGURE OUTPUT ${settings}/matc_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
  file(CONFIGURE OUTPUT ${settings}/matc_options.h CONTENT [[
#include <freetype/config/ftoption.h>
#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
#undef FT_CONFIG_OPTION_USE_ZLIB
#undef TT_CONFIG_OPTION_COLOR_LAYERS
#undef TT_CONFIG_OPTION_EMBEDDED_BITMAPS
]])
  set(files base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem autofit/autofit cff/cff
            psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
  list(TRANSFORM files REPLACE ".+" "./src/\\0.c")
  matc_from_source(INCLUDE ./include ${settings} SOURCES ${files})
  target_compile_definitions(matc_dep_freetype PRIVATE
    FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H="matc_modules.h" FT_CONFIG_OPTIONS_H="matc_options.h")
endfunction()

function(matc_find_glfw)
  matc_installed_package(glfw3 glfw)
endfunction()
function(matc_build_glfw)
  set(CMAKE_UNITY_BUILD OFF)
  set(BUILD_SHARED_LIBS OFF)
  foreach(option IN ITEMS GLFW_BUILD_DOCS GLFW_BUILD_WAYLAND GLFW_INSTALL)
    option(${option} "" OFF)
  endforeach()
  add_subdirectory(${source} ${PROJECT_BINARY_DIR}/glfw EXCLUDE_FROM_ALL)
  matc_from_source(INCLUDE ./include LINK glfw)
endfunction()

function(matc_find_glm)
  matc_installed_package(glm glm::glm)
endfunction()
function(matc_build_glm)
  matc_from_source(INCLUDE .)
  if(MATC_INSTALL)  # The public headers include it.
    install(DIRECTORY ${source}/glm TYPE INCLUDE COMPONENT libraries)
  endif()
endfunction()

function(matc_find_glslang)
  matc_installed_package(glslang glslang::glslang)
  if(TARGET matc_dep_glslang)
    target_link_libraries(matc_dep_glslang INTERFACE glslang::glslang-default-resource-limits)
  endif()
endfunction()
# The front end alone: no SPIR-V and no HLSL.
function(matc_build_glslang)
  include(${source}/parse_version.cmake)
  parse_version(${source}/CHANGES.md version)
  set(major ${version_VERSION_MAJOR})
  set(minor ${version_VERSION_MINOR})
  set(patch ${version_VERSION_PATCH})
  configure_file(${source}/build_info.h.tmpl ${PROJECT_BINARY_DIR}/glslang/glslang/build_info.h @ONLY)
  set(others ./glslang/ResourceLimits/ResourceLimits.cpp)
  if(major LESS 13 AND WIN32)
    set(others ./StandAlone/ResourceLimits.cpp ./OGLCompilersDLL/*.cpp ./glslang/OSDependent/Windows/ossource.cpp)
  elseif(major LESS 13)
    set(others ./StandAlone/ResourceLimits.cpp ./OGLCompilersDLL/*.cpp ./glslang/OSDependent/Unix/ossource.cpp)
  endif()
  matc_from_source(INCLUDE . ${PROJECT_BINARY_DIR}/glslang LINK Threads::Threads
    SOURCES ./glslang/MachineIndependent/*.cpp ./glslang/MachineIndependent/preprocessor/*.cpp
            ./glslang/GenericCodeGen/*.cpp ${others})
  target_precompile_headers(matc_dep_glslang PRIVATE ${source}/glslang/MachineIndependent/pch.h)
endfunction()

function(matc_find_googletest)
  matc_installed_package(GTest GTest::gmock)
endfunction()
function(matc_build_googletest)
  matc_from_source(INCLUDE ./googletest/include ./googletest ./googlemock/include ./googlemock LINK Threads::Threads
                   SOURCES ./googletest/src/gtest-all.cc ./googlemock/src/gmock-all.cc)
endfunction()

function(matc_find_harfbuzz)
  matc_installed_package(harfbuzz harfbuzz::harfbuzz)
endfunction()
# OpenType shaping alone.
function(matc_build_harfbuzz)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/harfbuzz/config-override.h CONTENT "#undef HB_NO_LAYOUT_COLLECT_GLYPHS\n")
  matc_from_source(INCLUDE ./src ${PROJECT_BINARY_DIR}/harfbuzz SOURCES ./src/harfbuzz.cc)
  target_compile_definitions(matc_dep_harfbuzz PRIVATE
    HAVE_CONFIG_OVERRIDE_H HB_LEAN HB_NO_AAT HB_NO_PRAGMA_GCC_DIAGNOSTIC)
  if(WIN32)
    target_compile_options(matc_dep_harfbuzz PRIVATE $<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>)
  endif()
endfunction()

function(matc_find_highway)
  matc_installed_package(hwy hwy::hwy)
endfunction()
function(matc_build_highway)
  matc_from_source(INCLUDE . DEFINE HWY_STATIC_DEFINE SOURCES ./hwy/abort.cc ./hwy/per_target.cc ./hwy/targets.cc)
endfunction()

# Dear ImGui has no build of its own, so each distribution lays it out in its own way.
function(matc_find_imgui)
  find_path(MATC_IMGUI_INCLUDE_DIR imgui_stdlib.h PATH_SUFFIXES imgui)
  find_path(MATC_IMGUI_BACKENDS_DIR imgui_impl_glfw.h PATH_SUFFIXES imgui imgui/backends)
  find_library(MATC_IMGUI_LIBRARY imgui)
  find_library(MATC_IMGUI_STB_LIBRARY stb DOC "Where Dear ImGui is built without its own copy of stb")
  if(MATC_IMGUI_INCLUDE_DIR AND MATC_IMGUI_BACKENDS_DIR AND MATC_IMGUI_LIBRARY)
    matc_installed(INCLUDE ${MATC_IMGUI_INCLUDE_DIR} ${MATC_IMGUI_BACKENDS_DIR}
      LINK ${MATC_IMGUI_LIBRARY} $<$<BOOL:${MATC_IMGUI_STB_LIBRARY}>:${MATC_IMGUI_STB_LIBRARY}>
           matc_dep_glfw ${CMAKE_DL_LIBS})
  endif()
endfunction()
function(matc_build_imgui)
  matc_from_source(INCLUDE . ./backends ./misc/cpp LINK matc_dep_glfw ${CMAKE_DL_LIBS}
    SOURCES ./imgui.cpp ./imgui_draw.cpp ./imgui_tables.cpp ./imgui_widgets.cpp ./misc/cpp/imgui_stdlib.cpp
            ./backends/imgui_impl_glfw.cpp ./backends/imgui_impl_opengl3.cpp)
  target_compile_definitions(matc_dep_imgui PRIVATE
    GLFW_INCLUDE_NONE IMGUI_IMPL_GLFW_DISABLE_X11 IMGUI_IMPL_GLFW_DISABLE_WAYLAND)
endfunction()

function(matc_find_json)
  matc_installed_package(nlohmann_json nlohmann_json::nlohmann_json)
endfunction()
function(matc_build_json)
  matc_from_source(INCLUDE ./include)
endfunction()

function(matc_find_pugixml)
  matc_installed_package(pugixml pugixml::pugixml)
endfunction()
function(matc_build_pugixml)
  matc_from_source(INCLUDE ./src SOURCES ./src/pugixml.cpp)
endfunction()

function(matc_find_spdlog)
  matc_installed_package(spdlog spdlog::spdlog)
endfunction()
function(matc_build_spdlog)
  matc_from_source(INCLUDE ./include DEFINE SPDLOG_FMT_EXTERNAL LINK matc_dep_fmt)
endfunction()

function(matc_find_stb)
  matc_installed_header(stb_image.h stb)
endfunction()
function(matc_build_stb)
  matc_from_source(INCLUDE .)
endfunction()

function(matc_find_tinygltf)
  matc_installed_package(TinyGLTF TinyGLTF::TinyGLTF)
endfunction()
function(matc_build_tinygltf)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/tinygltf.cpp
       CONTENT "#include <nlohmann/json.hpp>\n#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
  matc_from_source(INCLUDE . SOURCES ${PROJECT_BINARY_DIR}/tinygltf.cpp LINK $<BUILD_INTERFACE:matc_dep_json>
                   DEFINE TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endfunction()

function(matc_find_tinyobjloader)
  matc_installed_package(tinyobjloader tinyobjloader::tinyobjloader)
endfunction()
function(matc_build_tinyobjloader)
  matc_from_source(INCLUDE . SOURCES ./tiny_obj_loader.cc)
endfunction()

function(matc_find_utfcpp)
  matc_installed_header(utf8.h utf8cpp)
endfunction()
function(matc_build_utfcpp)
  matc_from_source(INCLUDE ./source)
endfunction()

function(matc_find_webp)
  find_path(MATC_WEBP_INCLUDE_DIR webp/decode.h)
  find_library(MATC_WEBP_LIBRARY NAMES webp libwebp)
  if(MATC_WEBP_INCLUDE_DIR AND MATC_WEBP_LIBRARY)
    matc_installed(INCLUDE ${MATC_WEBP_INCLUDE_DIR} LINK ${MATC_WEBP_LIBRARY})
  endif()
endfunction()
# The decoder alone.
function(matc_build_webp)
  file(GLOB decoder ${source}/src/dec/*.c ${source}/src/dsp/*.c ${source}/src/utils/*.c)
  list(FILTER decoder EXCLUDE REGEX "/([^/]*(enc|mips|msa|writer)|cost|ssim)[^/]*$")
  matc_from_source(INCLUDE . ./src SOURCES ${decoder})
endfunction()

function(matc_find_yaml-cpp)
  matc_installed_package(yaml-cpp yaml-cpp::yaml-cpp yaml-cpp)
endfunction()
function(matc_build_yaml-cpp)
  matc_from_source(INCLUDE ./include DEFINE YAML_CPP_STATIC_DEFINE SOURCES ./src/*.cpp)
endfunction()
