#version 330 core
#include "include/skinning.glsl"

uniform mat4 u_worldViewProjection;

in vec4 a_position;
in vec2 a_texCoord;

out vec2 v_texCoord;
#ifdef VERTEX_COLORS
in vec4 a_color;
out vec4 v_color;
#endif

void main() {
#ifdef VERTEX_COLORS
    v_color = a_color;
#endif
    v_texCoord = a_texCoord;
    gl_Position = u_worldViewProjection * POSITION;
}
