// Takes libFuzzer's place in an ordinary build: runs a target once on each file named.

#include <limits>
#include <span>

#include "fuzzing.h"
#include "matc/material/file_system.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): it fails the test.
    matc::fuzz::require(argc > 1, "there is an input");
    for (const char* path : std::span(argv, argc).subspan(1)) {
        std::fprintf(stderr, "%s\n", path);
        const std::string bytes =
            matc::diskFiles()->read(path, std::numeric_limits<std::int32_t>::max()).value();
        LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
}
