#pragma once

#include <span>
#include <string>
#include <vector>

#include "matc/material/material.h"

namespace matc::tool {

/// A define that a pass's shaders test.
struct DefineBox {
    std::string name{};
    bool isOn = false;
    std::string toggled{};  ///< The pass's `defines` with this one switched over.
};

/// For a pass as it is cascaded. Those that the game supplies are not the pass's to switch.
[[nodiscard]] std::vector<DefineBox> defineBoxesOf(const Assets& assets, const Material& material,
                                                   const Settings& pass,
                                                   std::span<const std::string> supplied);

}  // namespace matc::tool
