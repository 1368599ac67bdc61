find_package(hwy CONFIG REQUIRED)
matc_test(render_test GL LINK matc_gl_support matc_render_internal matc_glad hwy::hwy)
