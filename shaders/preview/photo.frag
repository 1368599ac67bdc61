#version 330 core
// What a full-screen effect is applied to: soft gradients, hard edges and strong colours.
#include "paint.glsl"
#include "sky.glsl"

uniform float u_aspect;
in vec2 v_place;
out vec4 o_color;

vec3 addBalloon(vec3 behind, vec2 p, vec3 first, vec3 second) {
    float halfWidth = p.y > -0.45 ? sqrt(max(1.0 - p.y * p.y, 1e-4)) : 0.893 + (p.y + 0.45) * 0.8;
    float body = max(p.y > -0.45 ? length(p) - 1.0 : (abs(p.x) - halfWidth) * 0.8, -1.3 - p.y);
    float across = clamp(p.x / max(halfWidth, 1e-4), -1.0, 1.0);
    vec3 cloth = mix(first, second, inside(cos(asin(across) * 7.0)));
    cloth *= 0.86 - 0.2 * across + 0.1 * p.y;

    float ropes = max(abs(abs(p.x) - 0.15) - 0.018, abs(p.y + 1.42) - 0.14);
    float basket = roundBox(p + vec2(0.0, 1.66), vec2(0.19, 0.13), 0.05);
    vec3 color = mix(behind, vec3(0.28, 0.16, 0.1), inside(min(ropes, basket)));
    return mix(color, cloth, inside(body));
}

void main() {
    vec2 p = v_place * vec2(u_aspect, 1.0);
    vec3 color = sky(normalize(vec3(p * 0.5 + vec2(0.0, 0.16), -1.0)));
    color = addBalloon(color, (p - vec2(-0.6, 0.68)) / 0.1, vec3(0.1, 0.72, 0.45), vec3(1.0));
    color = addBalloon(color, (p - vec2(0.36, 0.42)) / 0.32, vec3(0.98, 0.2, 0.2),
                       vec3(1.0, 0.88, 0.35));
    o_color = vec4(color, 1.0);
}
