#version 330 core
#include "include/color.glsl"
#include "include/lights.glsl"
#include "include/blinn_phong.glsl"
#include "include/normal_map.glsl"

uniform sampler2D u_colorMap;
uniform sampler2D u_normalMap;
uniform vec4 u_nodeColor;
uniform vec2 u_tiling;    // @range(0.25, 8)
uniform float u_relief;   // @range(0, 3)

in vec3 v_position;
in vec3 v_normal;
in vec2 v_texCoord;

out vec4 fragColor;

void main() {
    vec2 uv = v_texCoord * u_tiling;
    vec4 paint = unpremultiply(texture(u_colorMap, uv)) * u_nodeColor;
    vec3 normal = mappedNormal(u_normalMap, uv, u_relief, normalize(v_normal), v_position);
    fragColor = premultiply(vec4(blinnPhong(paint.rgb, normal, v_position), paint.a));
}
