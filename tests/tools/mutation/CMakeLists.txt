matc_test(mutation_test LINK matc_check matc_image)
