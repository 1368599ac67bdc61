matc_test(test_manual)
