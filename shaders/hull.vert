#version 330 core
#include "include/skinning.glsl"

// The mesh, swollen along its normals. A mesh with split normals, such as a cube, opens at its edges.

uniform mat4 u_worldViewProjection;
uniform float u_outlineWidth;  // @range(0, 0.1)

in vec4 a_position;
in vec3 a_normal;

void main() {
    gl_Position = u_worldViewProjection * vec4(POSITION.xyz + NORMAL * u_outlineWidth, 1.0);
}
