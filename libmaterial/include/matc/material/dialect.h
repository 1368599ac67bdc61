#pragma once

#include <cstdint>

namespace matc {

/// The conventions that a material follows: default state, what precedes its GLSL, attribute
/// names, image origin, premultiplied alpha and where paths are looked up. It also names the engine
/// that has those conventions; Native is an application that links these libraries.
enum class Dialect : std::uint8_t { GamePlay, Cocos3, Cocos4, Axmol, Native };

}  // namespace matc
