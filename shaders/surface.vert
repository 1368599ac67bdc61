#version 330 core
#include "include/skinning.glsl"

// Hands a mesh's surface, in world space, to a fragment shader that lights it.

uniform mat4 u_world;
uniform mat4 u_worldViewProjection;
uniform mat4 u_normalMatrix;
#ifdef SCALED
uniform float u_scale;  // @range(0, 1)
#endif

in vec4 a_position;
in vec3 a_normal;
in vec2 a_texCoord;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_texCoord;
#ifdef VERTEX_COLORS
in vec4 a_color;
out vec4 v_color;
#endif

void main() {
#ifdef VERTEX_COLORS
    v_color = a_color;
#endif
    vec4 position = POSITION;
#ifdef SCALED
    position.xyz *= u_scale;
#endif
    v_position = (u_world * position).xyz;
    v_normal = mat3(u_normalMatrix) * NORMAL;
    v_texCoord = a_texCoord;
    gl_Position = u_worldViewProjection * position;
}
