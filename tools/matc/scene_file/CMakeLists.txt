matc_library(matc_scene_file .)
target_link_libraries(matc_scene_file
  PUBLIC matc_render matc_material_internal
  PRIVATE matc_render_internal matc_check matc_common matc_image matc_models)
