matc_test(stock_tests LINK matc_gl_support)
add_dependencies(stock_tests matc)
