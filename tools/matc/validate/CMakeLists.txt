matc_library(matc_validate .)
target_link_libraries(matc_validate PUBLIC matc_project PRIVATE matc_check matc_explain matc_scene_file)
target_compile_definitions(matc_validate PRIVATE MATC_VERSION="${PROJECT_VERSION}")
