matc_test(common_test LINK matc_common)
