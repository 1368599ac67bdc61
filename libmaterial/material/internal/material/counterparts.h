#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matc/material/material.h"
#include "material/builtins.h"

// What one engine has in place of another's uniform.
namespace matc {

/// The uniform in which an engine gives a value by name alone; null if it has none.
[[nodiscard]] const BuiltinSpec* engineUniformFor(Dialect dialect, Builtin builtin);

struct Counterpart {
    std::string name;
    UniformType type;
    bool isSetByEngine = true;
};

/// For one of `from`'s engineUniforms(). What `to` does not set gets a name for the game to use.
/// `isOnSprite` says that the vertices come in world space.
[[nodiscard]] Counterpart counterpartOf(const BuiltinSpec& uniform, Dialect to, bool isOnSprite);

/// An engine that numbers a file's samplers from 0 would put the first where the node's own texture
/// is. So a file may start with a sampler for that texture, whose image has this name: the node
/// then replaces the image, and the others get the next units.
inline constexpr std::string_view kUnitKeeperImage = "node-texture.png";
[[nodiscard]] bool onlyKeepsFirstUnit(Dialect dialect, const Sampler& sampler);

}  // namespace matc
