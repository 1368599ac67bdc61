find_path(MATC_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(MATC_SQUISH_INCLUDE_DIR squish.h REQUIRED)
find_library(MATC_SQUISH_LIBRARY squish REQUIRED)

matc_library(matc_image .)
target_include_directories(matc_image SYSTEM PRIVATE ${MATC_STB_INCLUDE_DIR} ${MATC_SQUISH_INCLUDE_DIR})
target_link_libraries(matc_image
  PUBLIC $<BUILD_INTERFACE:matc_material_internal>
  PRIVATE matc_material fmt::fmt ${MATC_SQUISH_LIBRARY})
# Unoptimised codecs and pixel loops would dominate every debugging session.
target_compile_options(matc_image PRIVATE $<$<AND:$<NOT:$<BOOL:${MSVC}>>,$<NOT:$<CONFIG:Release>>>:-O1>)
