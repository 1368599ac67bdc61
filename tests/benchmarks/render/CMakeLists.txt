find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(SDL2 REQUIRED)
find_package(SFML REQUIRED COMPONENTS graphics)

matc_benchmark(render
  LINK matc_content matc_text matc_test_support matc_headless matc_image_internal matc_dep_json
       OpenGL::OpenGL SDL2::SDL2 sfml-graphics)
target_compile_definitions(bench_render PRIVATE GL_GLEXT_PROTOTYPES)
matc_name_font(bench_render)
