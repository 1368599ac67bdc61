#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace matc::test {

/// A material file with one mistake put into it.
struct Mutant {
    std::string kind;
    std::string text;
    std::string changedLine;
    /// Where a diagnostic belongs: the changed line, or for a brace also the header of its block.
    std::vector<int> rightLines;
};

/// `perSite` mutants for each key, value, name, path and block type of a file, and one for each
/// brace. The file has one statement a line, and each thing that it writes has an effect, so every
/// mutant is harmful. This knows nothing of the checker or of its tables.
std::vector<Mutant> mutantsOf(const std::string& text, std::uint32_t seed, int perSite);

}  // namespace matc::test
