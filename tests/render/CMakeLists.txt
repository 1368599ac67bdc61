matc_test(render_test GL WEBGL INSIDE render LINK matc_gl_support matc_glad matc_dep_highway matc_text_internal)
matc_name_font(render_test)
