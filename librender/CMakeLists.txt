find_package(glm REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_program(MATC_GLAD glad REQUIRED)

# With --mx each Renderer has its own table of functions. The two symbols that remain are renamed,
# so that an application can link a glad of its own.
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${MATC_GLAD} --quiet --reproducible --api gl:core=3.3 --out-path ${glad_folder}
          --extensions GL_ARB_buffer_storage c --mx
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(matc_glad STATIC ${glad_folder}/src/gl.c)
set_target_properties(matc_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(matc_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_folder}/include>)
target_compile_definitions(matc_glad PUBLIC
  gladLoadGLContext=matcLoadGlContext
  gladLoadGLContextUserPtr=matcLoadGlContextUserPtr
  GladGLContext=MatcGlContext)

matc_library(matc_render src)
add_library(matc::render ALIAS matc_render)
target_include_directories(matc_render
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(matc_render
  PUBLIC matc_material glm::glm
  PRIVATE hwy::hwy matc_glad matc_image $<BUILD_INTERFACE:matc_material_internal>)
# Highway compiles this file several times over, once for each instruction set.
set_source_files_properties(src/scene/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The headers under src/, for this project's own targets. They are not installed.
add_library(matc_render_internal INTERFACE)
target_include_directories(matc_render_internal INTERFACE src)
target_link_libraries(matc_render_internal INTERFACE matc_render matc_material_internal)

# Sprite sheets. nlohmann's library is all headers, so it leaves no trace in the installed package.
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
target_link_libraries(matc_render
  PRIVATE pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
