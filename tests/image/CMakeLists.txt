# Its one test with a context asks a desktop driver to decode, which OpenGL ES cannot be asked.
matc_test(image_test LINK matc_gl_support matc_glad matc_dep_stb)

find_package(PNG ${MATC_REQUIRED_ON_LINUX})
if(PNG_FOUND)
  target_link_libraries(image_test PRIVATE PNG::PNG)
else()
  message(STATUS "The tests against libpng are left out, for want of it")
  set_source_files_properties(png_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
