#version 330 core

// As batch.vert, for instances that are each a FlatQuad of the library.

uniform mat4 u_worldViewProjection;
uniform sampler2D u_texture;

in vec4 a_position;  // the top left and top right corners
in vec2 a_down;
in vec4 a_color;
in vec4 a_texCoord;  // the top left and bottom right texels

out vec4 v_color;
centroid out vec2 v_texCoord;

void main() {
    bool right = (gl_VertexID & 1) != 0;
    bool top = (gl_VertexID & 2) != 0;
    vec2 corner = (right ? a_position.zw : a_position.xy) + (top ? vec2(0.0) : a_down);
    vec2 texel = vec2(right ? a_texCoord.z : a_texCoord.x, top ? a_texCoord.y : a_texCoord.w);

    v_color = a_color;
    v_texCoord = texel / vec2(textureSize(u_texture, 0));
    gl_Position = u_worldViewProjection * vec4(corner, 0.0, 1.0);
}
