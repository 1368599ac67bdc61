matc_library(matc_project .)
target_link_libraries(matc_project PUBLIC matc_common PRIVATE matc_explain)
