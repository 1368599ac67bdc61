# ThreadSanitizer does not let a test replace operator new, and nothing here has threads.
if(MATC_SANITIZE STREQUAL thread)
  return()
endif()

matc_test(batching_test GL LINK matc_gl_support matc_content matc_render_internal matc_text)
matc_name_font(batching_test)
