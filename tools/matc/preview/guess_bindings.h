#pragma once

#include <memory>
#include <string>

#include "preview/painter.h"

namespace matc::tool {

/// Registers the auto-binding that gives a uniform a guess which is no constant, and returns its
/// word. A word stands for one guess, so registering it again changes nothing but the `shot`.
[[nodiscard]] std::string bindGuess(Renderer& renderer, Painter& painter,
                                    const std::shared_ptr<const Shot>& shot, const Guess& guess,
                                    const UniformType& type);

}  // namespace matc::tool
