#version 330 core
// The square test pictures, with straight alpha. A define chooses one. All but the sprite tile.
#include "paint.glsl"

in vec2 v_place;
out vec4 o_color;

#if defined(TILES)
// Glazed tiles. Their colour tells the place, and their chevron which way is up.
vec4 paint(vec2 uv) {
    vec2 cell = floor(uv * 8.0);
    vec2 p = fract(uv * 8.0) - 0.5;
    vec3 hue = 0.6 + 0.34 * cos(2.0 * PI * (cell.x / 8.0 + vec3(0.0, 0.33, 0.62)));
    vec3 glaze = hue * mix(0.72, 1.05, cell.y / 7.0);
    vec3 cream = vec3(0.95, 0.93, 0.88);
    bool plain = mod(cell.x + cell.y, 2.0) > 0.5;
    float chevron = inside(max(abs(p.y + abs(p.x) - 0.1) - 0.06, abs(p.x) - 0.2));
    vec3 tile = plain ? cream : mix(glaze, cream, chevron);
    return vec4(mix(vec3(0.3, 0.31, 0.35), tile, inside(roundBox(p, vec2(0.475), 0.07))), 1.0);
}

#elif defined(SPRITE)
// A small robot, with room around it for an outline or a glow.
vec4 over(vec4 under, vec3 color, float edge) {
    return mix(under, vec4(color, 1.0), inside(edge));
}

vec4 part(vec4 under, vec3 color, float edge) {
    return over(over(under, vec3(0.13, 0.14, 0.24), edge - 0.028), color, edge);
}

vec4 paint(vec2 uv) {
    vec2 p = uv * 2.0 - 1.0;
    vec2 mirrored = vec2(abs(p.x), p.y);
    vec3 steel = vec3(0.62, 0.7, 0.8);
    vec3 shell = mix(vec3(0.95, 0.38, 0.16), vec3(1.0, 0.72, 0.24), smoothstep(-0.6, 0.5, p.y));

    vec4 color = vec4(0.13, 0.14, 0.24, 0.0);
    color = part(color, steel, roundBox(p - vec2(0.16, 0.56), vec2(0.016, 0.12), 0.01));
    color = part(color, vec3(0.98, 0.25, 0.35), distance(p, vec2(0.16, 0.7)) - 0.07);
    color = part(color, steel, roundBox(mirrored - vec2(0.17, -0.69), vec2(0.11, 0.08), 0.06));
    color = part(color, steel, roundBox(mirrored - vec2(0.41, -0.4), vec2(0.07, 0.15), 0.07));
    color = part(color, shell, roundBox(p - vec2(0.0, -0.4), vec2(0.31, 0.23), 0.12));
    color = part(color, vec3(0.35, 0.9, 0.5), distance(p, vec2(0.0, -0.43)) - 0.065);
    color = part(color, steel, roundBox(mirrored - vec2(0.55, 0.13), vec2(0.08, 0.13), 0.06));
    color = part(color, shell, roundBox(p - vec2(0.0, 0.13), vec2(0.52, 0.35), 0.2));
    color = part(color, vec3(0.1, 0.2, 0.38), roundBox(p - vec2(0.0, 0.12), vec2(0.37, 0.2), 0.13));

    vec3 light = vec3(0.5, 0.95, 1.0);
    color = over(color, light, roundBox(mirrored - vec2(0.18, 0.16), vec2(0.055, 0.085), 0.055));
    color = over(color, light, max(abs(distance(p, vec2(0.0, 0.1)) - 0.1) - 0.016, p.y - 0.045));
    return over(color, vec3(1.0, 0.93, 0.7), roundBox(p - vec2(-0.22, 0.41), vec2(0.12, 0.02), 0.02));
}

#elif defined(BUMPS) || defined(HILLS)
float height(vec2 uv) {
#ifdef BUMPS
    float edge = roundBox(fract(uv * 8.0) - 0.5, vec2(0.49), 0.1);
    return 0.006 * smoothstep(0.0, 0.12, -edge) + 0.004 * clouds(uv, 16);
#else
    return 0.2 * clouds(uv, 4);
#endif
}

// A normal map: in tangent space for BUMPS, with y up for HILLS.
vec4 paint(vec2 uv) {
    vec2 d = vec2(1.0 / 512.0, 0.0);
    vec3 normal = normalize(vec3(height(uv - d.xy) - height(uv + d.xy),
                                 height(uv - d.yx) - height(uv + d.yx), 2.0 * d.x));
#ifdef HILLS
    normal = vec3(normal.x, normal.z, -normal.y);
#endif
    return vec4(normal * 0.5 + 0.5, 1.0);
}

#elif defined(GROUND)
vec4 paint(vec2 uv) {
    vec3 grass = mix(vec3(0.25, 0.45, 0.16), vec3(0.55, 0.7, 0.28), clouds(uv, 16));
    vec3 color = mix(grass, vec3(0.72, 0.6, 0.42), smoothstep(0.54, 0.66, clouds(uv + 0.3, 4)));
    return vec4(color * (0.85 + 0.3 * clouds(uv, 64)), 1.0);
}

#elif defined(NOISE)
vec4 paint(vec2 uv) {
    return vec4(vec3(smoothstep(0.1, 0.9, clouds(uv, 8))), 1.0);
}

#elif defined(LETTERS)
#include "../include/distance_field.glsl"

float toStroke(vec2 p, vec2 from, vec2 to) {
    float along = clamp(dot(p - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
    return distance(p, mix(from, to, along));
}

// "Aa", in ems.
vec4 paint(vec2 uv) {
    vec2 p = uv * 1.5 - vec2(0.0, 0.42);
    float away = min(toStroke(p, vec2(0.2, 0.0), vec2(0.45, 0.66)), toStroke(p, vec2(0.7, 0.0), vec2(0.45, 0.66)));
    away = min(away, toStroke(p, vec2(0.28, 0.19), vec2(0.62, 0.19)));
    away = min(away, abs(distance(p, vec2(1.08, 0.21)) - 0.21));
    away = min(away, toStroke(p, vec2(1.29, 0.0), vec2(1.29, 0.42)));
    return (1.0 + (0.05 - away) / vec4(vec3(kFineFieldReach), kFieldReach)) * 128.0 / 255.0;
}

#elif defined(RAMP)
vec4 paint(vec2 uv) {
    return vec4(vec3(0.25 + 0.25 * floor(uv.x * 4.0)), 1.0);
}
#endif

void main() {
    o_color = paint(v_place * 0.5 + 0.5);
}
