#version 330 core
// What lies behind the material. A define chooses it.
#include "paint.glsl"
#include "sky.glsl"

// Lengths are in radii of the subject, from its centre.
uniform mat3 u_basis;  // Columns: the camera's right, up and forward, scaled to the view's edges.
uniform vec3 u_eye;
uniform float u_floor;  // Its height.
uniform float u_aspect;

in vec2 v_place;
out vec4 o_color;

vec3 wall() {
    float glow = exp(-0.9 * dot(v_place - vec2(0.0, 0.15), v_place - vec2(0.0, 0.15)));
    return mix(vec3(0.15, 0.16, 0.19), vec3(0.29, 0.31, 0.36), glow);
}

// A floor with a grid, which shows through glass, and a soft shadow under the subject.
vec3 studio(vec3 ray) {
    float reach = (u_floor - u_eye.y) / min(ray.y, -1e-4);
    vec2 p = u_eye.xz + ray.xz * reach;
    vec2 fromLine = abs(fract(p * 2.0 + 0.5) - 0.5) / max(fwidth(p * 2.0), 1e-5);
    float line = 1.0 - min(min(fromLine.x, fromLine.y), 1.0);
    float presence = reach > 0.0 ? exp(-0.11 * dot(p, p)) : 0.0;
    vec3 color = wall() + presence * (0.035 + 0.09 * line);
    return color * (1.0 - 0.62 * presence * exp(-1.9 * dot(p, p)));
}

vec3 checker() {
    vec2 cell = floor(v_place * vec2(u_aspect, 1.0) * 8.0);
    return wall() + 0.045 * mod(cell.x + cell.y, 2.0);
}

void main() {
    vec3 ray = normalize(u_basis * vec3(v_place, 1.0));
#if defined(STUDIO)
    o_color = vec4(studio(ray), 1.0);
#elif defined(SKY)
    o_color = vec4(sky(ray), 1.0);
#else
    o_color = vec4(checker(), 1.0);
#endif
}
