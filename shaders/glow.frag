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
    // A quarter of the points, four times over: a frame that a sheet holds turned glows no differently.
    for (int i = 0; i < 24; ++i) {
        float angle = 0.6 * float(i);
        vec2 point = vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / 24.0);
        vec2 across = vec2(-point.y, point.x);
        float alphas = framed(v_texCoord + point * reach).a + framed(v_texCoord - point * reach).a +
                       framed(v_texCoord + across * reach).a + framed(v_texCoord - across * reach).a;
        sum += vec2(alphas, 4.0) * bell(point);
    }
    float beat = 1.0 - u_pulse * (0.5 - 0.5 * cos(3.0 * u_time));
    float glow = sum.x / sum.y * u_glowStrength * beat;

    // Colour without alpha is added to what is behind, as light is.
    vec4 texel = framed(v_texCoord);
    fragColor = (texel + vec4(u_glowColor * glow * (1.0 - texel.a), 0.0)) * v_color;
}
