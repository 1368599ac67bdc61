#version 330 core
#ifdef DISTANCE_FIELD
#include "../include/distance_field.glsl"
#endif

uniform sampler2D u_texture;

in vec4 v_color;
centroid in vec2 v_texCoord;
#ifdef SHAPES
flat in float v_steps;
in vec2 v_edge;
#endif

out vec4 fragColor;

void main() {
    vec4 cover = texture(u_texture, v_texCoord);
#ifdef DISTANCE_FIELD
    cover = vec4(glyphCover(cover, 0.0, pixelInEms(v_texCoord * vec2(textureSize(u_texture, 0)))));
#endif
#ifdef SHAPES
    float reach = length(v_edge);
    vec2 outward = v_edge / max(reach, 1e-6);
    float perPixel = length(vec2(dot(outward, dFdx(v_edge)), dot(outward, dFdy(v_edge))));
    if (v_steps > 1.5) {
        cover = vec4(clamp(0.5 + (1.0 - reach) / max(perPixel, 1e-6), 0.0, 1.0));
    } else if (v_steps > 0.5) {
        cover = vec4(step(reach, 1.0));
    }
    if (v_steps > 0.5 && cover.a == 0.0) discard;
#endif
    fragColor = cover * v_color;
}
