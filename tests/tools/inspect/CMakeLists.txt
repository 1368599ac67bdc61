matc_test(test_inspect LINK matc_common)
add_dependencies(test_inspect matc)
