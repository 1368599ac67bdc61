#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace matc::tool {

struct ImageBudget {
    std::size_t bytes = std::size_t{16} << 20;  ///< Of all the files.
    int side = 4096;                            ///< What every phone takes.
};

struct ScaledImages {
    std::size_t count = 0;
    int side = 0;  ///< The longest that they have now.
};

/// Halves the largest images among these files, which are bytes by name, until all fit the budget.
/// None goes below 64 pixels.
ScaledImages fitImages(std::map<std::string, std::string>& files, const ImageBudget& budget = {});

}  // namespace matc::tool
