#pragma once

#include <string>
#include <string_view>

#include "explain/catalogue.h"
#include "support/fixtures.h"

namespace matc::test {

/// The project that docs/rules.md describes, with an example's bad or good lines in their spot.
struct ExampleProject {
    FileMap files;
    std::string input;  ///< The file to check.
};

ExampleProject exampleProject(const tool::Example& example, std::string_view lines);

}  // namespace matc::test
