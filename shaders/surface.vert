#version 330 core

// Hands a mesh's surface, in world space, to a fragment shader that lights it.

uniform mat4 u_world;
uniform mat4 u_worldViewProjection;
uniform mat4 u_normalMatrix;

in vec4 a_position;
in vec3 a_normal;
in vec2 a_texCoord;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_texCoord;

void main() {
    v_position = (u_world * a_position).xyz;
    v_normal = mat3(u_normalMatrix) * a_normal;
    v_texCoord = a_texCoord;
    gl_Position = u_worldViewProjection * a_position;
}
