matc_test(fmt_tests LINK matc_fmt)
add_dependencies(fmt_tests matc)
