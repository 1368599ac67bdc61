#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace matc::tool {

/// The words of some names, in lower case: `u_MVPMatrix2` has `u`, `mvp` and `matrix`.
class Words {
public:
    explicit Words(std::string_view names);

    /// `light dir*|vector` needs the word `light`, and one that starts with `dir` or is `vector`.
    /// The empty pattern always matches.
    [[nodiscard]] bool match(std::string_view pattern) const;

private:
    [[nodiscard]] bool has(std::string_view word) const;

    std::vector<std::string> words_;
};

}  // namespace matc::tool
