#version 330 core
// Runs once for each pixel of the sprite, and gives it its colour.

uniform sampler2D u_texture;  // The sprite's own picture.

// The material sets these.
uniform vec3 u_flashColor;  // @color
uniform float u_flash;      // @range(0, 1)

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

void main() {
    // A texel's colour is already multiplied by its alpha, and so must the result be.
    vec4 texel = texture(u_texture, v_texCoord);
    fragColor = vec4(mix(texel.rgb, u_flashColor * texel.a, u_flash), texel.a) * v_color;
}
