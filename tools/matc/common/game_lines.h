#pragma once

#include <map>
#include <string>

#include "port/porter.h"
#include "project/game_code.h"

namespace matc::tool {

/// What is known of the game that takes a port.
struct PortedGame {
    Dialect engine = Dialect::Native;
    bool isNew = false;         ///< It does not load the material yet.
    bool hasSameCalls = false;  ///< Its former engine set uniforms as this one does.
    std::string codeFile{};     ///< The one that loads it now, whose language the lines are in.
    /// The calls that set uniforms now, by their former names. An image is the ported one.
    std::map<std::string, CodeUniform> calls{};
};

/// What the game's code must do for a port, as printable lines to paste. Empty if nothing.
[[nodiscard]] std::string gameLinesOf(const Ported& ported, const PortedGame& game);

}  // namespace matc::tool
