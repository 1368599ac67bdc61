#pragma once

#include <optional>

#include "code/evaluator.h"
#include "code/load_paths.h"

namespace matc::code {

/// The objects that a file makes of the class in whose method `call` is made on `this`, as in
/// `BlurSprite::create("hero.png")`.
[[nodiscard]] Values instancesOf(const Call& call, Evaluator& evaluator);

/// The mesh or sprite that `call` gives a material or a program. `object` is one of
/// Evaluator::objectsOf(). Nothing if that is unsure, or its file is absent.
[[nodiscard]] std::optional<CodeWearer> wearerOf(const Call& call, const CodeValue& object,
                                                 Evaluator& evaluator, const LoadPaths& paths);

}  // namespace matc::code
