#pragma once

#include <string>

#include "support/scratch.h"

// A material that fills the picture with one colour: u_tint times u_gain, times the picture
// map.png, times the constant in an included file.
namespace matc::test {

inline const std::string kLampMaterial =
    "// A lamp.\r\n"
    "material lamp\r\n"
    "{\r\n"
    "\ttechnique main\r\n"
    "\t{\r\n"
    "\t\tpass 0\r\n"
    "\t\t{\r\n"
    "\t\t\tvertexShader = lamp.vert\r\n"
    "\t\t\tfragmentShader = lamp.frag\r\n"
    "\t\t\tu_gain  = 1.00  // @range(0.2, 1)\r\n"
    "\t\t\tu_tint = 0, 1, 0\r\n"
    "\t\t\tsampler u_map { path = map.png }\r\n"
    "\t\t}\r\n"
    "\t}\r\n"
    "}";

inline const std::string kLampShader = R"(#version 330 core
#include "shade.glsl"
uniform float u_gain;
uniform vec3 u_tint;
uniform sampler2D u_map;
out vec4 color;
void main() { color = vec4(u_tint * u_gain * texture(u_map, vec2(0.5)).rgb * kShade, 1.0); }
)";

/// Returns the material's path.
std::string writeLampProject(const Scratch& scratch);

/// One grey pixel.
std::string greyPng(unsigned char level);

/// With the last `from` replaced.
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// As editors do that keep the old file until the new one is whole.
void saveByRenaming(const Scratch& scratch, const std::string& name, const std::string& bytes);

}  // namespace matc::test
