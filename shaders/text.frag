#version 330 core
#include "include/color.glsl"
#include "include/distance_field.glsl"

// Draws the glyphs of a distance field, or with OUTLINE or SHADOW what lies behind them.

uniform sampler2D u_texture;
#ifdef OUTLINE
uniform vec4 u_outlineColor;   // @color
uniform float u_outlineWidth;  // @range(0, 0.18)
#endif
#ifdef SHADOW
uniform vec4 u_shadowColor;   // @color
uniform vec2 u_shadowOffset;  // @range(-0.12, 0.12)
uniform float u_shadowBlur;   // @range(0, 0.2)
#endif

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

void main() {
    vec2 size = vec2(textureSize(u_texture, 0));
    float pixel = pixelInEms(v_texCoord * size);
#if defined(OUTLINE)
    float cover = glyphCover(texture(u_texture, v_texCoord), u_outlineWidth, pixel);
    fragColor = premultiply(u_outlineColor) * v_color.a * cover;
#elif defined(SHADOW)
    // Any further, and it would leave the glyph's quad.
    vec2 offset = clamp(u_shadowOffset, -0.65 * kFieldReach, 0.65 * kFieldReach);
    float room = 2.0 * (kFieldReach - max(abs(offset.x), abs(offset.y)));
    vec4 texel = texture(u_texture, v_texCoord - offset * kTexelsPerEm / size);
    float cover = glyphCover(texel, 0.0, min(max(u_shadowBlur, pixel), room));
    fragColor = premultiply(u_shadowColor) * v_color.a * cover;
#else
    fragColor = v_color * glyphCover(texture(u_texture, v_texCoord), 0.0, pixel);
#endif
}
