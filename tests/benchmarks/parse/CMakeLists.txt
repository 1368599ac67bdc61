matc_benchmark(parse)
