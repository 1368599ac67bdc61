#version 330 core

// Darkens a picture towards its corners.

uniform sampler2D u_texture;
uniform vec4 u_edgeColor;  // @color
uniform float u_radius;    // @range(0, 1)
uniform float u_softness;  // @range(0.01, 1)

in vec2 v_texCoord;
in vec4 v_color;

out vec4 fragColor;

void main() {
    // 0 in the middle and 1 in the corners.
    float away = distance(v_texCoord, vec2(0.5)) * sqrt(2.0);
    float shade = smoothstep(u_radius, u_radius + max(u_softness, 0.001), away) * u_edgeColor.a;
    vec4 texel = texture(u_texture, v_texCoord);
    fragColor = vec4(mix(texel.rgb, u_edgeColor.rgb * texel.a, shade), texel.a) * v_color;
}
