#version 330 core

uniform mat4 u_worldViewProjection;

in vec4 a_position;
in vec4 a_color;
in vec2 a_texCoord;

out vec4 v_color;
out vec2 v_texCoord;

void main() {
    v_color = a_color;
    v_texCoord = a_texCoord;
    gl_Position = u_worldViewProjection * a_position;
}
