#version 330 core
#include "include/color.glsl"
#include "include/frame.glsl"

// Draws a line around whatever is opaque in a picture.

uniform vec4 u_outlineColor;   // @color
uniform float u_outlineWidth;  // @range(0, 16) @padding

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

void main() {
    vec2 reach = u_outlineWidth / vec2(textureSize(u_texture, 0));
    float covered = 0.0;
    for (int i = 0; i < 32; ++i) {
        float angle = 6.2832 * float(i) / 32.0;
        vec2 offset = vec2(cos(angle), sin(angle)) * reach;
        covered = max(covered, framed(v_texCoord + offset).a);
        // A ring at half the distance fills in beside thin parts.
        if (i % 2 == 0) covered = max(covered, framed(v_texCoord + 0.5 * offset).a);
    }
    vec4 texel = framed(v_texCoord);
    fragColor = (texel + premultiply(u_outlineColor) * covered * (1.0 - texel.a)) * v_color;
}
