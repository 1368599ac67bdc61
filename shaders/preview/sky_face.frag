#version 330 core
// One face of the test cube map.
#include "paint.glsl"
#include "sky.glsl"

uniform mat3 u_basis;  // Columns: right, up, forward.
in vec2 v_place;
out vec4 o_color;

void main() {
    o_color = vec4(sky(normalize(u_basis * vec3(v_place, 1.0))), 1.0);
}
