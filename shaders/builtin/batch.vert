#version 330 core

uniform mat4 u_worldViewProjection;
uniform sampler2D u_texture;

in vec4 a_position;
in vec4 a_color;
// In texels, so that a page of the atlas can grow under vertices that are already written.
in vec2 a_texCoord;

out vec4 v_color;
// With multisampling, the middle of a pixel may lie outside the sprite, on its neighbour's texels.
centroid out vec2 v_texCoord;

#ifdef SHAPES
// A shape has its edge coordinates there instead, with x moved below zero by one step if it is
// hard, and by two if it is smooth. The step is kShapeStep in the library.
const float kShapeStep = 512.0;
flat out float v_steps;
out vec2 v_edge;
#endif

void main() {
    v_color = a_color;
    v_texCoord = a_texCoord / vec2(textureSize(u_texture, 0));
#ifdef SHAPES
    v_steps = max(round(-a_texCoord.x / kShapeStep), 0.0);
    v_edge = vec2(a_texCoord.x + v_steps * kShapeStep, a_texCoord.y);
#endif
    gl_Position = u_worldViewProjection * a_position;
}
