#pragma once

#include <string_view>

// A variant is `WORKLOAD/CONTESTANT`, such as `eight/sdl`. Each runs in a process of its own, since
// Mesa reads its mode from the environment once, and so that none warms or soils another's heap.
namespace matc::bench {

/// The program as Google Benchmark, with a benchmark for each variant.
int timeVariants(int argc, char** argv);

/// Writes a variant's picture to standard output, as a PNG file.
int printPicture(std::string_view variant);

}  // namespace matc::bench
