#version 330 core
#include "include/disc.glsl"
#include "include/frame.glsl"

// Puts a soft, pulsing light behind whatever is opaque in a picture.

uniform float u_time;
uniform vec3 u_glowColor;      // @color
uniform float u_glowRadius;    // @range(0, 64) @padding
uniform float u_glowStrength;  // @range(0, 4)
uniform float u_pulse;         // @range(0, 1)

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

void main() {
    vec2 reach = u_glowRadius / vec2(textureSize(u_texture, 0));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 96; ++i) {
        vec2 point = discPoint(i, 96);
        sum += vec2(framed(v_texCoord + point * reach).a, 1.0) * bell(point);
    }
    float beat = 1.0 - u_pulse * (0.5 - 0.5 * cos(3.0 * u_time));
    float glow = sum.x / sum.y * u_glowStrength * beat;

    // Colour without alpha is added to what is behind, as light is.
    vec4 texel = framed(v_texCoord);
    fragColor = (texel + vec4(u_glowColor * glow * (1.0 - texel.a), 0.0)) * v_color;
}
