#version 310 es
// Runs once for each corner of the mesh, and puts it on the screen.

// The engine sets the two matrices, by these names.
layout(std140) uniform vs_ub {
    mat4 u_MVPMatrix;
    mat3 u_NormalMatrix;
};

layout(location = POSITION) in vec4 a_position;
layout(location = NORMAL) in vec3 a_normal;

layout(location = NORMAL) out vec3 v_normal;

void main() {
    v_normal = u_NormalMatrix * a_normal;
    gl_Position = u_MVPMatrix * a_position;
}
