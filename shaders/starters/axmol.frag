#version 310 es
// Runs once for each pixel, and gives it its colour.
precision highp float;

// The material sets these.
layout(std140) uniform fs_ub {
    vec3 u_lightColor;   // @color
    float u_contrast;    // @range(0.5, 4)
    vec3 u_shadowColor;  // @color
};

layout(location = NORMAL) in vec3 v_normal;

layout(location = SV_Target0) out vec4 fragColor;

void main() {
    // 1 where the surface faces the light, and 0 where it faces away.
    float lit = 0.5 + 0.5 * dot(normalize(v_normal), normalize(vec3(-0.3, 0.8, 0.5)));
    fragColor = vec4(mix(u_shadowColor, u_lightColor, pow(max(lit, 0.0), u_contrast)), 1.0);
}
