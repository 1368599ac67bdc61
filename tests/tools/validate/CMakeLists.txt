matc_test(validate_test LINK matc_common)
add_dependencies(validate_test matc)
