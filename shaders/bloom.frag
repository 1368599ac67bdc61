#version 330 core
#include "include/disc.glsl"

// Adds a blur of a picture's bright parts to it, in one step.

uniform sampler2D u_texture;
uniform float u_threshold;  // @range(0, 1)
uniform float u_strength;   // @range(0, 5)
uniform float u_radius;     // @range(0, 96)

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

vec3 lightOf(vec3 color) {
    float brightness = max(color.r, max(color.g, color.b));
    return color * smoothstep(u_threshold - 0.001, 1.0, brightness);
}

void main() {
    vec2 reach = u_radius / vec2(textureSize(u_texture, 0));
    vec3 light = vec3(0.0);
    float total = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        // The taps crowd towards the middle, and each reads the mipmap whose texels fill the gaps
        // around it. A filter's picture has mipmaps if its shader calls textureLod.
        vec2 even = discPoint(i, TAPS);
        vec2 point = even * length(even);
        float gap = 2.5 * u_radius * length(even) / sqrt(float(TAPS));
        float level = round(log2(max(gap, 1.0)));
        light += lightOf(textureLod(u_texture, v_texCoord + point * reach, level).rgb) * bell(point * 0.7);
        total += bell(point * 0.7);
    }
    // Light hides nothing, so alpha stays. It fills the room that is left below white.
    vec4 texel = texture(u_texture, v_texCoord);
    texel.rgb += (1.0 - texel.rgb) * (1.0 - exp(-u_strength * light / total));
    fragColor = texel * v_color;
}
