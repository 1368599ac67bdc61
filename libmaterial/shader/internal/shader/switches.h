#pragma once

#include <span>
#include <string>
#include <vector>

#include "shader/outline.h"

namespace matc::glsl {

/// A macro that shaders test, and leave to whoever compiles them.
struct DefineSwitch {
    std::string name;
    bool isNumber = false;  ///< Its value is tested, and not only whether it is defined.
    bool isOnByDefault =
        false;  ///< Unless it is defined, the shader gives it a value other than 0.
};

/// By name, dead branches included. Those of GLSL and of the dialect's platforms are left out.
[[nodiscard]] std::vector<DefineSwitch> findSwitches(std::span<const Outline> shaders,
                                                     Dialect dialect);

}  // namespace matc::glsl
