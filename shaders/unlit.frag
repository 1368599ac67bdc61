#version 330 core
#include "include/color.glsl"
#include "include/model.glsl"

uniform sampler2D u_texture;
uniform vec4 u_nodeColor;
uniform vec4 u_tint;  // @color

in vec2 v_texCoord;

out vec4 fragColor;

void main() {
    fragColor = texture(u_texture, v_texCoord) * premultiply(u_tint * u_nodeColor);
#if defined(VERTEX_COLORS) || defined(ALPHA_CUTOFF)
    fragColor = premultiply(modelPaint(unpremultiply(fragColor)));
#endif
}
