find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_path(MATC_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

file(GLOB_RECURSE stock_files CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/materials/* ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(
  OUTPUT stock_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/stock_files.cpp
          -P ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake
  DEPENDS ${stock_files} ${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake
  COMMENT "Embedding materials/ and shaders/"
  VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/stock_files.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

matc_library(matc_material src/source src/syntax src/properties src/model src/glsl)
add_library(matc::material ALIAS matc_material)
target_sources(matc_material PRIVATE stock_files.cpp)
target_include_directories(matc_material
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_include_directories(matc_material SYSTEM PRIVATE ${MATC_UTFCPP_INCLUDE_DIR})
target_link_libraries(matc_material PUBLIC glm::glm PRIVATE fmt::fmt Threads::Threads)

# The headers under src/, for this project's own targets. They are not installed.
add_library(matc_material_internal INTERFACE)
target_include_directories(matc_material_internal INTERFACE src)
target_include_directories(matc_material_internal SYSTEM INTERFACE ${MATC_UTFCPP_INCLUDE_DIR})
target_link_libraries(matc_material_internal INTERFACE matc_material fmt::fmt Threads::Threads)

if(MATC_BUILD_RENDER OR MATC_BUILD_CHECK)
  add_subdirectory(src/image)
endif()
if(MATC_BUILD_CHECK)
  add_subdirectory(src/check)
endif()
