#version 330 core
#include "include/color.glsl"
#include "include/lights.glsl"
#include "include/blinn_phong.glsl"
#include "include/model.glsl"
#include "include/normal_map.glsl"

uniform sampler2D u_texture;
uniform vec4 u_nodeColor;
uniform vec4 u_diffuseColor;  // @color
#ifdef NORMAL_MAP
uniform sampler2D u_normalMap;
uniform vec2 u_tiling;   // @range(0.25, 8)
uniform float u_relief;  // @range(0, 3)
#endif

in vec3 v_position;
in vec3 v_normal;
in vec2 v_texCoord;

out vec4 fragColor;

void main() {
    vec4 paint = modelPaint(unpremultiply(texture(u_texture, v_texCoord)) * u_diffuseColor) * u_nodeColor;
    vec3 normal = outwardNormal(v_normal);
#ifdef NORMAL_MAP
    normal = mappedNormal(u_normalMap, v_texCoord * u_tiling, u_relief, normal, v_position);
#endif
    vec3 color = blinnPhong(paint.rgb, normal, v_position) + emissionAt(v_texCoord);
    fragColor = premultiply(vec4(color, paint.a));
}
