#version 330 core
#include "include/waves.glsl"

// Lifts a level mesh by the longest waves. The fragment shader paints in the short ones.

uniform mat4 u_world;
uniform mat4 u_viewProjection;

in vec4 a_position;

out vec3 v_position;

void main() {
    v_position = (u_world * a_position).xyz;
    v_position.y += waves(v_position.xz, 5).y;
    gl_Position = u_viewProjection * vec4(v_position, 1.0);
}
