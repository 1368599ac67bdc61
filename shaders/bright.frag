#version 330 core
#include "include/color.glsl"

// Keeps the bright parts of a picture, as light: colour without alpha.

uniform sampler2D u_texture;
uniform float u_threshold;  // @range(0, 1)

in vec2 v_texCoord;

out vec4 fragColor;

void main() { fragColor = vec4(above(texture(u_texture, v_texCoord).rgb, u_threshold), 0.0); }
