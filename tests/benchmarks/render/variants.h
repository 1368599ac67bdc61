#pragma once

#include <string_view>

// A variant is `WORKLOAD/COUNT/CONTESTANT`, such as `eight/100000/sdl`. Each runs in a process of
// its own: Mesa reads its mode from the environment once, and none may soil another's heap or end
// the run.
namespace matc::bench {

/// After one of librender's contestants, it asks for OpenGL ES.
inline constexpr std::string_view kOnEs = "+es";

/// For each number of seconds on standard input, paints for at least that long. It answers with a
/// line of JSON: `ms` for the processor time of a frame, and the painter's counters.
void serveTimes(std::string_view variant);

/// Writes a variant's picture to standard output, as a PNG file.
void printPicture(std::string_view variant);

}  // namespace matc::bench
