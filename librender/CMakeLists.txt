# glad/ is what this writes, kept here so that building needs no Python:
#   glad --reproducible --merge --api gl:core=3.3,gles2=3.2 --out-path librender/glad \
#     --extensions GL_ARB_buffer_storage,GL_ARB_ES3_compatibility,GL_EXT_buffer_storage c --mx
# With --mx each Renderer has its own table of functions. The symbols that remain are renamed,
# so that an application can link a glad of its own.
add_library(matc_glad STATIC glad/src/gl.c)
set_target_properties(matc_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(matc_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/glad/include>)
target_compile_definitions(matc_glad PUBLIC
  gladLoadGLContext=matcLoadGlContext
  gladLoadGLContextUserPtr=matcLoadGlContextUserPtr
  gladLoadGLES2Context=matcLoadGlesContext
  gladLoadGLES2ContextUserPtr=matcLoadGlesContextUserPtr
  GladGLContext=MatcGlContext)

matc_layer(render USES shader image DEPENDS highway pugixml DEPENDS_ON_HEADERS json)
add_library(matc::render ALIAS matc_render)
target_link_libraries(matc_render PRIVATE matc_glad)
# GCC otherwise inlines no function that position-independent code exports. A setter must be short for
# the next one's wait for memory to overlap its own.
target_compile_options(matc_render PRIVATE
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-semantic-interposition>)
# Highway compiles these files several times over, once for each instruction set.
set_source_files_properties(render/src/scene/kernels.cpp render/src/scene/batch_kernels.cpp
  render/src/scene/quad_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(MATC_BUILD_CONTENT)
  matc_layer(content USES shader image DEPENDS tinygltf tinyobjloader DEPENDS_ON_HEADERS json)
  add_library(matc::content ALIAS matc_content)
  target_link_libraries(matc_content PUBLIC matc_render)  # Its public interface alone.
  matc_optimize(-O1 matc_content)
  if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)  # This file alone runs for every joint in every frame.
    set_source_files_properties(content/src/animation/kernels.cpp PROPERTIES
      SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
  endif()
endif()

if(MATC_BUILD_TEXT)
  matc_layer(text USES image material DEPENDS freetype harfbuzz pugixml DEPENDS_ON_HEADERS utfcpp)
  add_library(matc::text ALIAS matc_text)
  # It implements render/font_data.h, which its own users must not see.
  target_link_libraries(matc_text PUBLIC matc_render PRIVATE $<BUILD_INTERFACE:matc_render_internal>)
endif()

if(MATC_BUILD_TOOLS)
  matc_layer(scenes USES content text yaml DEPENDS_ON_HEADERS json)
  matc_optimize(-O1 matc_scenes)
endif()
