#version 330 core

// Fills a picture with one colour, and keeps its outline.

uniform sampler2D u_texture;
uniform float u_flash;      // @range(0, 1)
uniform vec3 u_flashColor;  // @color

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

void main() {
    vec4 color = texture(u_texture, v_texCoord) * v_color;
    fragColor = vec4(mix(color.rgb, u_flashColor * color.a, clamp(u_flash, 0.0, 1.0)), color.a);
}
