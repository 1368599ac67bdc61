matc_benchmark(preview LINK matc_test_support matc_image)
add_dependencies(bench_preview matc)
