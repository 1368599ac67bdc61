matc_test(new_tests)
add_dependencies(new_tests matc)
