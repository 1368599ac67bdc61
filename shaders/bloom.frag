#version 330 core
#include "include/color.glsl"

// Adds light to a picture, blurred by several amounts at once.

uniform sampler2D u_texture;
uniform sampler2D u_previous;
uniform float u_threshold;  // @range(0, 1)
uniform float u_strength;   // @range(0, 5)
uniform float u_radius;     // @range(4, 128)

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

const int kBlurs = 3;

// A mipmap is a blur that costs little: a filter gets them if its shader calls textureLod. Four
// taps, placed to weigh 16 texels by a cubic B-spline, hide its squares.
vec3 blurred(float level) {
    vec2 size = vec2(max(textureSize(u_previous, 0) >> int(level), 1));
    vec2 at = v_texCoord * size - 0.5;
    vec2 f = fract(at);
    vec2 g = 1.0 - f;
    vec2 second = (4.0 - 6.0 * f * f + 3.0 * f * f * f) / 6.0;
    vec2 share = g * g * g / 6.0 + second;
    vec2 low = (floor(at) - 0.5 + second / share) / size;
    vec2 high = (floor(at) + 1.5 + f * f * f / 6.0 / (1.0 - share)) / size;
    vec4 light = mix(
        mix(textureLod(u_previous, high, level), textureLod(u_previous, vec2(low.x, high.y), level), share.x),
        mix(textureLod(u_previous, vec2(high.x, low.y), level), textureLod(u_previous, low, level), share.x),
        share.y);
    // The first pass leaves no alpha. What has some is a sprite's own picture, dim parts and all.
    return above(light.rgb, u_threshold * light.a);
}

void main() {
    // A blur reaches about two of its texels. Between two levels, the widest and narrowest fade.
    float widest = log2(max(u_radius, 2.0)) - 1.0;
    vec3 light = vec3(0.0);
    for (int i = 0; i <= kBlurs; ++i) {
        float weight = i == 0 ? fract(widest) : i == kBlurs ? 1.0 - fract(widest) : 1.0;
        if (weight > 0.0) light += weight * blurred(max(floor(widest) + 1.0 - float(i), 0.0));
    }
    // Light hides nothing, so alpha stays. It fills the room that is left below white.
    vec4 texel = texture(u_texture, v_texCoord);
    texel.rgb += (1.0 - texel.rgb) * (1.0 - exp(-u_strength * light / float(kBlurs)));
    fragColor = texel * v_color;
}
